"""Starts aicpu's checker, and takes its reports through aicpu/reports.h."""

import ctypes
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

_TIMED_OUT = 507046  # ACL_ERROR_RT_STREAM_SYNC_TIMEOUT


class CheckError(Exception):
    """aicpu has reported an error during a test."""


class CheckWarning(UserWarning):
    """aicpu has printed a warning during a test."""


@dataclass(frozen=True)
class Report:
    kind: str
    text: str
    is_error: bool

    def __str__(self) -> str:
        """The report as the runtime has printed it."""
        return f"aicpu: {'error' if self.is_error else 'warning'}: {self.kind}: {self.text}"

    @property
    def fails_test(self) -> bool:
        """A warning of the kind "check" says that something goes unchecked."""
        return self.is_error or self.kind == "check"


class _NativeReport(ctypes.Structure):
    _fields_ = (("kind", ctypes.c_char_p), ("text", ctypes.c_char_p), ("is_error", ctypes.c_bool))


_Receiver = ctypes.CFUNCTYPE(None, ctypes.POINTER(_NativeReport), ctypes.c_void_p)


class Checker:
    def __init__(self) -> None:
        # PyTorch must be loaded first, because it may bring a newer libstdc++ than the system's.
        from torch_npu import _built_for

        runtime = Path(_built_for.CANN, "lib64/libaicpu.so").resolve()
        library = runtime.with_name("libaicpu-check.so.1")
        self._library = ctypes.CDLL(str(library), os.RTLD_GLOBAL)
        self._library.aicpu_is_checking.restype = ctypes.c_bool
        if not self._library.aicpu_is_checking():
            raise pytest.UsageError(
                "--aicpu-check comes too late: this process has already used the device; "
                "set AICPU_CHECK=1 before it starts"
            )
        self._library.aicpu_keep_reports()

    def take_reports(self, seconds: float) -> list[Report]:
        """Lets the queued work run, and returns the reports since the last call."""
        reports = []

        def receive(pointer: Any, _context: None) -> None:
            native = pointer.contents
            text = native.text.decode(errors="replace")
            reports.append(Report(native.kind.decode(), text, native.is_error))

        milliseconds = min(int(seconds * 1000), 2**31 - 1)
        if self._library.aicpu_take_reports(milliseconds, _Receiver(receive), None) == _TIMED_OUT:
            text = (
                f"queued work is still running after {seconds:g} seconds, so a later test may get "
                "its reports; synchronize, or raise aicpu_check_timeout"
            )
            reports.append(Report("timeout", text, is_error=False))
        return reports


def set_environment() -> None:
    """Turns the checker on for this process and its children, and for what they compile."""
    os.environ["AICPU_CHECK"] = "1"
    flags = os.environ.get("AICPU_CC_FLAGS", "")
    if "--check" not in flags.split():
        os.environ["AICPU_CC_FLAGS"] = f"{flags} --check".lstrip()

    # These bytes are a NaN in each floating type. The usual ones are a float32 near 0, so an output
    # that a kernel has left out would pass for zeros.
    os.environ.setdefault("AICPU_FILL", "0xFF")

    # PyTorch's cache of extensions does not know of those flags, so checked builds get their own.
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    cache = Path(os.environ.get("TORCH_EXTENSIONS_DIR") or caches / "torch_extensions")
    if cache.name != "aicpu-check":
        os.environ["TORCH_EXTENSIONS_DIR"] = str(cache / "aicpu-check")
