"""Reads and writes what runtime/core/base/debugger.h exports.

Nothing here calls a function of the program, or needs debug information for aicpu's libraries. So
it also works on a core file, and with stripped libraries.
"""

from __future__ import annotations

import re
import struct
import time
from typing import NamedTuple

import gdb

CUBE, VECTOR = 1, 2
NO_UNIT_YET = -1
PROBE = -1


class Run(NamedTuple):
    """struct aicpu_debug_thread."""

    kernel: int
    block: int
    unit: int
    core: int
    arch: int
    bases: int
    reached: int
    message: int


def address_of(symbol: str) -> int:
    return int(gdb.parse_and_eval("&" + symbol))


def read_words(address: int, count: int) -> tuple[int, ...]:
    data = gdb.selected_inferior().read_memory(address, 8 * count)
    return struct.unpack(f"<{count}q", data)


def write_word(address: int, value: int) -> None:
    gdb.selected_inferior().write_memory(address, struct.pack("<q", value))


def read_text(address: int) -> str:
    return gdb.Value(address).cast(gdb.lookup_type("char").pointer()).string(errors="replace")


def _thread_record() -> Run | None:
    """The selected thread's record, or None if gdb cannot read it."""
    try:
        return Run(*read_words(address_of("aicpu_abi_debug_thread"), len(Run._fields)))
    except gdb.error:
        return None


def current_run() -> Run | None:
    """What the selected thread is running, or None if that is no kernel."""
    run = _thread_record()
    return run if run and run.kernel and (run.unit != NO_UNIT_YET or run.block == PROBE) else None


def current_message() -> str:
    """The message at which the selected thread has stopped, or ""."""
    record = _thread_record()
    return read_text(record.message) if record and record.message else ""


def is_loaded() -> bool:
    files = gdb.selected_inferior().progspace.objfiles()
    return any("/libaicpu.so" in (file.filename or "") for file in files)


def connection_type() -> str:
    """Returns "native", "remote" or "core"; or "" if no program has been started."""
    # Inferior.connection would need gdb 12.
    stack = gdb.execute("maintenance print target-stack", to_string=True)
    found = re.search(r"- (?:extended-)?(native|remote|core) ", stack or "")
    return found[1] if found else ""


def freeze_clock() -> None:
    """Stops the program's clock, as runtime/core/base/spin.h describes."""
    if connection_type() != "native":
        return  # a remote machine has another clock than ours
    address = address_of("aicpu_abi_debug_lag")
    (lag,) = read_words(address, 1)
    if lag >= 0:
        write_word(address, lag - time.clock_gettime_ns(time.CLOCK_MONOTONIC))
