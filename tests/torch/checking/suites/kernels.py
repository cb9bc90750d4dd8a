"""Compiles kernels.asc when it is imported, with no --check of its own, and wraps its launches."""

import ctypes
import os
import subprocess
from pathlib import Path

import torch

LIBRARY = Path(os.environ["KERNEL_LIBRARY"])
if not LIBRARY.exists():
    source = Path(__file__).with_suffix(".asc")
    subprocess.run(["aicpu-cc", "-shared", "-fPIC", source, "-o", LIBRARY], check=True)
library = ctypes.CDLL(str(LIBRARY))


def address(tensor):
    return ctypes.c_void_p(tensor.data_ptr())


def twice(to, source, count=None):
    stream = torch.npu.current_stream()
    library.launch_twice(stream, address(to), address(source), count or source.numel())
    return to


def inspect(tensor):
    library.launch_inspect(torch.npu.current_stream(), address(tensor))


def ones(count=64):
    """Returns a tensor that any stream may use at once."""
    tensor = torch.ones(count, device="npu")
    torch.npu.synchronize()
    return tensor


def race():
    """Leaves two kernels queued that race, and returns the tensors that they use."""
    source, to = ones(), ones()
    twice(to, source)
    with torch.npu.stream(torch.npu.Stream()):
        twice(to, source)
    return source, to
