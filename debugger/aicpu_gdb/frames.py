"""Tells the user's code from aicpu's and the system's, as runtime/core/base/symbolize.c does."""

from __future__ import annotations

import re
from collections.abc import Iterator

import gdb

_LIBRARIES = re.compile(r"/(libaicpu[.-]|lib(c|m|pthread|ffi|gcc_s|stdc\+\+)\.so|ld-linux)")
_HEADERS = re.compile(r"^/usr/include/|/lib/gcc/|/include/(c\+\+|aicpu)/|/aicpu_common/context/")

# A stack that has overflowed has very many frames.
_MAX_FRAMES = 100


def _frames() -> Iterator[gdb.Frame]:
    frame: gdb.Frame | None = gdb.newest_frame()
    for _ in range(_MAX_FRAMES):
        if not frame:
            return
        yield frame
        frame = frame.older()


def is_before_inlined_call(frame: gdb.Frame) -> bool:
    """Whether this frame of an inlined function is still at the line that calls it.

    gdb stops in such a frame if the line has no code of its own, as g++ compiles `SyncAll();`. The
    symbol of an inlined function has the place of its call.
    """
    function, place = frame.function(), frame.find_sal()
    if frame.type() != gdb.INLINE_FRAME or not function or not place.symtab:
        return False
    return (function.symtab.filename, function.line) == (place.symtab.filename, place.line)


def _is_users(frame: gdb.Frame) -> bool:
    if frame.type() == gdb.SIGTRAMP_FRAME or _LIBRARIES.search(gdb.solib_name(frame.pc()) or ""):
        return False
    source = frame.find_sal().symtab
    if not source:
        return frame.name() != "_start"
    return not _HEADERS.search(source.fullname()) and not is_before_inlined_call(frame)


def find_users_frame() -> gdb.Frame | None:
    """The selected thread's innermost frame that is the user's own."""
    return next(filter(_is_users, _frames()), None)


def skip_own_code() -> None:
    """Makes `step` pass over aicpu's headers and libraries. A * does not match a slash."""
    for depth in range(1, 6):
        gdb.execute("skip -gfile include/aicpu" + "/*" * depth, to_string=True)
    gdb.execute(
        "skip -rfunction ^(aicpu_abi_|aclrt|__tsan_|__hwasan_|__mem[a-z]+_)", to_string=True
    )
