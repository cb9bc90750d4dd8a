"""Makes the checker's reports name Python lines, and word their cures for PyTorch."""

import ctypes
import os
from pathlib import Path

import torch

from ._backend import PACKAGE

# In the order of aicpu_cure, in aicpu/reports.h.
_CURES = (
    b"before the second access, make its stream wait for the stream of the first, with wait_stream "
    b"or an event",
    b"call torch.npu.synchronize() before $2",
    b"the tensor died while the work from $1 could still use it; call record_stream on the tensor "
    b"with that work's stream, or keep the tensor until its own stream has waited for that work",
    b"write all of the tensor from $1 first, or make it with torch.zeros and not torch.empty",
    b"if $1 passes a CPU tensor, move it with .npu(), and let the operator check each device",
    b"copy the tensor with .cpu() before the host uses its data_ptr at $1",
)

# The lines in these places are not the user's.
_FOLDERS = (Path(__file__).parent, Path(torch.__file__).parent, Path(os.__file__).parent)
_PREFIXES = (*(os.fsencode(f"{folder}/") for folder in _FOLDERS), b"<frozen ")
_PREFIX_ARRAY = (ctypes.c_char_p * (len(_PREFIXES) + 1))(*_PREFIXES)


def install() -> None:
    library = ctypes.CDLL(str(PACKAGE / "lib/libpython_line.so"))
    # The runtime keeps the pointers, and may still use them while Python shuts down.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object((_CURES, _PREFIX_ARRAY)))
    library.aicpu_name_python_lines(_PREFIX_ARRAY)
    for cure, text in enumerate(_CURES):
        library.aicpu_set_cure(cure, text)
    # The pytest plug-in starts only after a conftest.py has run, and needs its reports too.
    if os.environ.get("AICPU_CHECK") == "1":
        library.aicpu_keep_reports()
