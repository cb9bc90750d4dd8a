"""Builds and tests examples/pytorch with the commands that the manual gives."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

SOURCE = Path(os.environ["AICPU_TEST_SOURCE"])


def follow(commands, folder):
    set_env = Path(os.environ["AICPU_TEST_PREFIX"], "share/aicpu/cann/set_env.sh")
    return subprocess.run(
        ["bash", "-ec", '. "$1"; eval "$2"', "bash", set_env, commands],
        env=os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"},
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )


def test_the_example_plain_and_checked(tmp_path):
    for name in ("pytorch", "rmsnorm"):
        shutil.copytree(SOURCE / "examples" / name, tmp_path / name)
    folder = tmp_path / "pytorch"
    plain = re.search(r"\| \[pytorch\].*`(.*)` \|", (SOURCE / "examples/README.md").read_text())[1]
    result = follow(plain, folder)
    assert result.returncode == 0, result.stdout
    assert " 6 passed in " in result.stdout

    # Only the kernels need another compile, and operator.cpp would take most of the time.
    for kernels in ("pytorch/launches.asc", "rmsnorm/plan.aicpu"):
        (tmp_path / kernels).touch()
    page = (SOURCE / "docs/pytest.md").read_text()
    checked = re.search(r"```sh\n(AICPU_CC_FLAGS.*?)```", page, re.DOTALL)[1]
    result = follow(checked.replace(" --clean-first", ""), folder)
    assert result.returncode == 0, result.stdout
    assert " 6 passed in " in result.stdout
    assert "aicpu: warning" not in result.stdout

    test = folder / "test_rms_norm.py"
    test.write_text(re.sub(r".*# Remove this line.*\n", "", test.read_text()))
    result = follow("pytest --aicpu-check", folder)
    assert result.returncode == 1, result.stdout
    shown = re.search(r"```\n(aicpu: error.*?)```", page, re.DOTALL)[1]
    for line in shown.splitlines():
        assert re.search(".*".join(map(re.escape, line.split("…"))), result.stdout), result.stdout
