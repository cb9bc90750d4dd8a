"""Stops the program at aicpu's errors and warnings, and selects the user's frame."""

from __future__ import annotations

import contextlib
import signal
from pathlib import Path

import gdb

from . import frames, runtime, threads

# In the order of enum aicpu_stops.
_CHOICES = ["auto", "none", "errors", "all"]

_FAULTS = ("SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL", "SIGABRT")

# AICPU_CANCEL_SIGNAL, with which the runtime ends the other cores of a failed launch.
_CANCEL_SIGNAL = f"SIG{signal.SIGRTMAX - 5}"


class StopsParameter(gdb.Parameter):
    """all: stop at errors and warnings.
    errors: stop only at errors.
    none: never stop.
    auto: do what the program's AICPU_STOPS says. Without that variable, this means all."""

    set_doc = "Set at which of aicpu's messages the program stops."
    show_doc = "Show at which of aicpu's messages the program stops."

    def __init__(self) -> None:
        super().__init__("aicpu-stops", gdb.COMMAND_BREAKPOINTS, gdb.PARAM_ENUM, _CHOICES)
        self.value = "auto"

    def get_set_string(self) -> str:
        connect()
        return ""


_breakpoints: list[gdb.Breakpoint] = []


def _is_live() -> bool:
    return runtime.is_loaded() and runtime.connection_type() not in ("", "core")


def connect() -> None:
    """Tells the runtime that the script is there. It does nothing until libaicpu is loaded."""
    # An older libaicpu lacks these names.
    with contextlib.suppress(gdb.error):
        if not _is_live():
            return
        choice = _CHOICES.index(str(gdb.parameter("aicpu-stops")))
        runtime.write_word(runtime.address_of("aicpu_abi_debug_stops"), choice)
        if not _breakpoints:
            _breakpoints.append(gdb.Breakpoint("aicpu_abi_debug_break", internal=True))
            _breakpoints[0].silent = True
        has_script = runtime.address_of("aicpu_abi_debug_has_script")
        (was_connected,) = runtime.read_words(has_script, 1)
        runtime.write_word(has_script, 1)
        runtime.freeze_clock()
        threads.name_threads()
        # The user has loaded the script at a SIGTRAP, as the runtime's note advises.
        if not was_connected and runtime.current_message():
            _show_message_stop()


def _on_new_objfile(event: gdb.NewObjFileEvent) -> None:
    if "/libaicpu.so" in (event.new_objfile.filename or ""):
        connect()


def _select_users_frame() -> bool:
    """Returns whether there is one."""
    frame = frames.find_users_frame()
    if frame and frame != gdb.newest_frame():
        frame.select()
        gdb.execute("frame")
    return frame is not None


def _shares_our_stderr() -> bool:
    """If not, the user has not seen the message: gdb was attached, or pytest captures it."""
    try:
        return Path(f"/proc/{gdb.selected_inferior().pid}/fd/2").samefile("/proc/self/fd/2")
    except OSError:
        return False


def _show_message_stop() -> None:
    message = runtime.current_message()
    if message and not _shares_our_stderr():
        gdb.write(f"aicpu: {message}\n")
    thread = gdb.selected_thread()
    assert thread
    gdb.write(f'\nThread {thread.num} "{thread.name}" stopped at a message of aicpu.\n')
    if not _select_users_frame():
        gdb.write("None of your code is running on this thread. The message names the place.\n")


def _show_core(run: runtime.Run) -> None:
    """gdb has announced the breakpoint with the name that the thread had before."""
    gdb.write(f"[This is {threads.name_of(run)}]\n")
    if run.block == runtime.PROBE:
        gdb.write("This call only learns which cores the kernel needs. Continue to reach them.\n")


def _may_be_in_our_code(event: gdb.StopEvent) -> bool:
    """Whether the user did not choose the place of this stop, which may then lie in aicpu."""
    if isinstance(event, gdb.BreakpointEvent):
        is_watchpoint = any(point.expression for point in event.breakpoints if point.is_valid())
        return is_watchpoint or frames.is_before_inlined_call(gdb.newest_frame())
    return isinstance(event, gdb.SignalEvent) and event.stop_signal in _FAULTS


def _on_stop(event: gdb.StopEvent) -> None:
    if not _is_live():
        return
    with contextlib.suppress(gdb.error):
        runtime.freeze_clock()
    threads.name_threads()
    hit = event.breakpoints if isinstance(event, gdb.BreakpointEvent) else []
    # Other threads may have chosen a SIGTRAP before the script was loaded.
    is_trap = not hit and getattr(event, "stop_signal", "") == "SIGTRAP"
    if any(point in _breakpoints for point in hit) or (is_trap and runtime.current_message()):
        _show_message_stop()
        return
    run = runtime.current_run()
    if run and _may_be_in_our_code(event):
        _select_users_frame()
    if run and hit:
        _show_core(run)


def register() -> None:
    StopsParameter()
    frames.skip_own_code()
    gdb.execute(f"handle {_CANCEL_SIGNAL} nostop noprint pass", to_string=True)
    gdb.events.new_objfile.connect(_on_new_objfile)
    gdb.events.stop.connect(_on_stop)
