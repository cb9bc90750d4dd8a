"""Installing and importing the package, and what it says that it lacks."""

import importlib.metadata
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch

import torch_npu

SOURCE = Path(os.environ["AICPU_TEST_PREFIX"]) / "share/aicpu/torch_npu"


def pip_install(source, target, **variables):
    command = [sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-index"]
    return subprocess.run(
        [*command, "--target", target, source],
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def mock_distribution(folder, name, version):
    record = folder / f"{name}-{version}.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")


def test_it_says_what_it_is():
    metadata = importlib.metadata.metadata("torch-npu")
    assert "aicpu's stand-in" in metadata["Summary"]
    assert "not the vendor's package" in torch_npu.__doc__
    assert metadata["Version"] == torch_npu.__version__
    assert torch_npu.__version__ == torch.__version__.partition("+")[0] + "+aicpu"
    assert torch_npu.npu is torch.npu
    assert importlib.import_module("torch.npu.memory") is torch_npu.npu.memory
    assert torch_npu.utils.get_cann_version()[0].isdigit()


def test_the_build_has_left_nothing_in_the_prefix():
    tree = Path(os.environ["AICPU_TEST_SOURCE"]) / "torch_npu"
    installed = {path.relative_to(SOURCE) for path in SOURCE.rglob("*")}
    assert {path for path in installed if not (tree / path).exists()} == set()


def test_it_refuses_to_replace_the_package_of_the_vendor(tmp_path):
    mock_distribution(tmp_path, "torch_npu", "2.10.0")
    result = pip_install(SOURCE, tmp_path / "target", PYTHONPATH=str(tmp_path))
    assert result.returncode != 0
    assert "the vendor's torch_npu 2.10.0 is installed" in result.stdout


def test_it_refuses_to_build_without_an_installed_aicpu(tmp_path):
    result = pip_install(shutil.copytree(SOURCE, tmp_path / "copy"), tmp_path / "target")
    assert result.returncode != 0
    assert "not part of an installed aicpu" in result.stdout


def test_it_refuses_to_build_with_a_setuptools_that_makes_no_wheel(tmp_path):
    for name in ("setuptools", "wheel"):
        mock_distribution(tmp_path, name, "66.1.1")
    result = subprocess.run(
        [sys.executable, SOURCE / "setup.py", "--version"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        cwd=SOURCE,
        capture_output=True,
        text=True,
    )
    assert result.returncode != 0
    assert "cannot build a wheel; run pip install --upgrade setuptools" in result.stderr


def test_a_library_that_no_longer_loads_gets_the_cure(run_python, tmp_path):
    copy = shutil.copytree(torch_npu.__path__[0], tmp_path / "torch_npu")
    (copy / "lib/libtorch_npu.so").write_text("")
    result = run_python("import torch")
    assert "if aicpu has been moved or updated, run pip install" in result.stderr


@pytest.mark.parametrize(("visible", "count"), [("", 8), ("2,5", 2)])
def test_there_are_as_many_devices_as_in_a_server(run_python, visible, count):
    result = run_python(
        """
        import torch
        print(torch.npu.device_count(), torch.ones(1, device="npu:1").item())
        """,
        AICPU_DEVICES="",
        ASCEND_RT_VISIBLE_DEVICES=visible,
    )
    assert result.stdout == f"{count} 1.0\n", result.stderr


def test_it_may_be_imported_before_torch_and_starts_no_device(run_python):
    result = run_python("""
        import torch_npu
        import os, torch

        torch.manual_seed(1)
        assert torch.npu.is_available() and torch.npu.get_device_name()
        torch.ones(1, requires_grad=True).sum().backward()
        assert not torch.npu.is_initialized()
        if os.fork() == 0:
            print(torch.ones(1, device="npu").item(), flush=True)
            os._exit(0)
        os.wait()
    """)
    assert (result.returncode, result.stdout) == (0, "1.0\n"), result.stderr


@pytest.mark.parametrize("schedule", ["eager", "lazy"])
def test_a_program_may_end_with_work_pending(run_python, schedule):
    result = run_python(
        """
        import torch

        x, event, graph = torch.ones(200, 200).npu(), torch.npu.Event(), torch.npu.NPUGraph()
        with torch.npu.graph(graph):
            y = x @ x
        for _ in range(50):
            graph.replay()
        event.record()
        """,
        AICPU_SCHEDULE=schedule,
        AICPU_STRICT="1",
        AICPU_CHECK="1",
    )
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("torch_npu.npu_rms_norm", "torch_npu.npu_rms_norm; it has none of the vendor's own"),
        ("from torch_npu import npu_swiglu", "torch_npu.npu_swiglu"),
        ("import torch_npu.profiler", "torch_npu.profiler"),
        ("torch.npu.ExternalEvent", "torch.npu.ExternalEvent"),
        ("torch.npu.memory.MemPool", "torch.npu.memory.MemPool"),
        ("torch_npu.npu_format_cast(x, 29)", "the tensor format 29"),
        ("torch.npu.Event(interprocess=True)", "events between processes"),
        ("with torch.autocast('npu'): x @ x", "autocast"),
        ("x.to_sparse()", "aten::_to_sparse"),
        ("torch.batch_norm_stats(x, 0.1)", "aten::batch_norm_stats"),
    ],
)
def test_what_it_lacks_is_named(source, name):
    with pytest.raises(Exception, match=f"aicpu's.* lacks {name}"):
        exec(source, globals(), {"x": torch.ones(2, 2, device="npu")})
