"""Builds the package against the PyTorch of this Python, and the aicpu that this folder is part of.

    pip install --no-build-isolation PREFIX/share/aicpu/torch_npu

The folder may be read-only, so everything is built in a temporary one.
"""

import importlib.metadata
import importlib.util
import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

HERE = Path(__file__).resolve().parent
CANN = HERE.parent / "cann"
OLDEST_TORCH = "2.10"

# The vendor's headers that extensions include, by the header of ours that has their contents.
HEADER_NAMES = {
    "streams.h": [
        "core/npu/NPUFunctions.h",
        "core/npu/NPUGuard.h",
        "core/npu/NPUStream.h",
        "npu/Module.h",
    ],
    "formats.h": [
        "aten/NPUNativeFunctions.h",
        "aten/common/from_blob.h",
        "core/npu/DeviceUtils.h",
        "core/npu/NPUFormat.h",
        "framework/utils/OpPreparation.h",
    ],
    "all.h": [
        "framework/OpCommand.h",
        "framework/interface/EnvVariables.h",
        "framework/utils/CalcuOpUtil.h",
        "framework/utils/OpAdapter.h",
    ],
}


def refuse_if_unfit() -> None:
    for found in importlib.metadata.distributions(name="torch-npu"):
        if "aicpu" not in str(found.metadata.get_all("Summary")):
            sys.exit(
                f"error: the vendor's torch_npu {found.version} is installed, and aicpu's stand-in "
                "would replace it; install the stand-in in another virtual environment"
            )
    if not (CANN / "lib64/libaicpu.so").exists():
        sys.exit(
            "error: this folder is not part of an installed aicpu; install aicpu, and then run "
            "pip install --no-build-isolation PREFIX/share/aicpu/torch_npu"
        )
    if not importlib.util.find_spec("torch"):
        sys.exit(
            "error: PyTorch is not installed, or pip hides it; install torch first, and give pip "
            "the option --no-build-isolation"
        )
    # A new virtual environment of Python 3.11 or older may have such a setuptools.
    if not importlib.metadata.entry_points(group="distutils.commands", name="bdist_wheel"):
        sys.exit(
            "error: this setuptools cannot build a wheel; run pip install --upgrade setuptools"
        )
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit("error: Python's headers are missing; on Debian, install python3-dev")


refuse_if_unfit()

# An earlier installation of this package may be for another PyTorch, and would then fail to load.
os.environ["TORCH_DEVICE_BACKEND_AUTOLOAD"] = "0"
import torch  # noqa: E402
from torch.utils import cpp_extension  # noqa: E402

if torch.__version__ < OLDEST_TORCH:
    sys.exit(f"error: this needs PyTorch {OLDEST_TORCH} or later, but finds {torch.__version__}")

AICPU_INCLUDE = (CANN / "include/acl").resolve().parent
AICPU_LIB = (CANN / "lib64/libaicpu.so").resolve().parent


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_headers(include: Path) -> None:
    # A plain copy would keep the modes of a read-only prefix.
    for header in (HERE / "include").rglob("*.h"):
        write(include / header.relative_to(HERE / "include"), header.read_text(encoding="utf-8"))
    for ours, names in HEADER_NAMES.items():
        for name in names:
            write(include / "torch_npu/csrc" / name, f"#include <aicpu_torch_npu/{ours}>\n")
    for header in (AICPU_INCLUDE / "acl").rglob("*.h"):
        alias = include / "third_party/acl/inc" / header.relative_to(AICPU_INCLUDE)
        write(alias, f'#include "{header}"\n')


def compile_backend(package: Path) -> None:
    library = package / "lib/libtorch_npu.so"
    library.parent.mkdir(exist_ok=True)
    # Naming the compiler's own folder would change the order in which it searches.
    torch_headers = [each for each in cpp_extension.include_paths() if each != "/usr/include"]
    command = [
        *shlex.split(os.environ.get("CXX", "c++")),
        "-std=c++20",
        f"-D_GLIBCXX_USE_CXX11_ABI={int(torch.compiled_with_cxx11_abi())}",
        *("-O1", "-fPIC", "-shared", "-fvisibility=hidden"),
        *(f"-I{folder}" for folder in (HERE / "backend", package / "include", AICPU_INCLUDE)),
        *(f"-isystem{folder}" for folder in torch_headers),
        *shlex.split(os.environ.get("CXXFLAGS", "")),
        str(HERE / "backend/unity.cpp"),
        *("-o", str(library), f"-Wl,-soname,{library.name}"),
    ]
    for folder in (*cpp_extension.library_paths(), str(AICPU_LIB)):
        command += [f"-L{folder}", "-Xlinker", f"-rpath={folder}"]
    subprocess.run([*command, "-ltorch_cpu", "-lc10", "-laicpu"], check=True)


def compile_line_finder(package: Path) -> None:
    command = [
        *shlex.split(os.environ.get("CC", "cc")),
        *("-O2", "-DNDEBUG", "-fPIC", "-shared", "-fvisibility=hidden"),
        *(f"-I{AICPU_INCLUDE}", f"-isystem{sysconfig.get_path('include')}"),
        *shlex.split(os.environ.get("CFLAGS", "")),
        str(HERE / "lines/python_line.c"),
        *("-o", str(package / "lib/libpython_line.so")),
        *(f"-L{AICPU_LIB}", "-Xlinker", f"-rpath={AICPU_LIB}", "-laicpu"),
    ]
    subprocess.run(command, check=True)


class BuildPackage(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        package = Path(self.build_lib) / "torch_npu"
        write_headers(package / "include")
        compile_backend(package)
        compile_line_finder(package)
        write(
            package / "_built_for.py",
            f"VERSION = {self.distribution.get_version()!r}\n"
            f"TORCH_VERSION = {str(torch.__version__)!r}\n"
            f"CANN = {str(CANN)!r}\n",
        )


class BinaryDistribution(Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return True


with tempfile.TemporaryDirectory() as scratch:
    setup(
        # The vendor's versions follow PyTorch's, and projects ask for them by number.
        version=f"{torch.__version__.partition('+')[0]}+aicpu",
        distclass=BinaryDistribution,
        cmdclass={"build_py": BuildPackage},
        options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}},
    )
