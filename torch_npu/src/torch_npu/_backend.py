"""Loads libtorch_npu.so, which registers the device with PyTorch."""

import ctypes
import os
import shlex
from pathlib import Path

import torch
from torch.utils import backend_registration

from . import _built_for

PACKAGE = Path(__file__).resolve().parent
_SOURCE = Path(_built_for.CANN).with_name("torch_npu")
_REINSTALL = "run pip install --no-build-isolation"

if str(torch.__version__) != _built_for.TORCH_VERSION:
    raise ImportError(
        f"aicpu's torch_npu was built for PyTorch {_built_for.TORCH_VERSION}, but this is "
        f"{torch.__version__}; {_REINSTALL} {shlex.quote(str(_SOURCE))}"
    )

# Tests are written on servers, and name devices such as npu:1. A device costs nothing until it is
# used.
if not os.environ.get("AICPU_DEVICES"):
    os.environ["AICPU_DEVICES"] = "8"

# Extensions count on finding these libraries' symbols without linking them.
ctypes.CDLL(str(Path(torch.__file__).with_name("lib") / "libtorch_python.so"), os.RTLD_GLOBAL)
backend_registration.rename_privateuse1_backend("npu")
try:
    ctypes.CDLL(str(PACKAGE / "lib/libtorch_npu.so"), os.RTLD_GLOBAL)
except OSError as error:
    raise ImportError(
        f"aicpu's torch_npu was built from {_SOURCE}, and no longer loads; if aicpu has been moved "
        f"or updated, {_REINSTALL} PREFIX/share/aicpu/torch_npu"
    ) from error

# The checker must be there before the first tensor, but an extension that is built on demand brings
# it only later.
if "--check" in os.environ.get("AICPU_CC_FLAGS", "").split():
    ctypes.CDLL(str(Path(_built_for.CANN) / "lib64/libaicpu-check.so.1"), os.RTLD_GLOBAL)

ops = torch.ops.aicpu_npu
