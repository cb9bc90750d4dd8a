"""Names each thread after the core or block that it runs, and offers that to conditions."""

from __future__ import annotations

from collections.abc import Callable

import gdb

from . import runtime
from .runtime import Run

# The names that we gave, by the thread's global number. Any other name is the user's, and stays.
_given: dict[int, str] = {}


def name_of(run: Run) -> str:
    kernel = runtime.read_text(run.kernel)
    if run.block == runtime.PROBE:
        return f"probe of {kernel}"
    if not run.unit:
        return f"AI CPU block {run.block} of {kernel}"
    return f"{'AIC' if run.unit == runtime.CUBE else 'AIV'} {run.core} of {kernel}"


def _rename(thread: gdb.InferiorThread) -> None:
    # The main thread may run an operator's unit test, but keeps the program's name.
    if thread.name not in ("aicpu-worker", _given.get(thread.global_num), None):
        return
    thread.switch()
    run = runtime.current_run()
    if run:
        thread.name = _given[thread.global_num] = name_of(run)
    elif _given.pop(thread.global_num, None):
        thread.name = None


def name_threads() -> None:
    selected = gdb.selected_thread()
    if not selected or not selected.is_stopped() or not runtime.is_loaded():
        return
    frame = gdb.selected_frame()
    try:
        for thread in gdb.selected_inferior().threads():
            if thread.is_stopped():
                _rename(thread)
    finally:
        selected.switch()
        frame.select()


def _forget_names(_event: gdb.ContinueEvent) -> None:
    """A worker goes on to other cores, and gdb announces the next stop before we can name it."""
    for thread in gdb.selected_inferior().threads():
        if thread.name == _given.pop(thread.global_num, ""):
            thread.name = None


def _name_threads_of_core_file() -> None:
    """Opening a core file is no stop."""
    if runtime.connection_type() == "core":
        name_threads()


class RunFunction(gdb.Function):
    """A function such as $block(), which tells something about the selected thread's run."""

    def __init__(self, name: str, text: str, answer: Callable[[Run], int], otherwise: int) -> None:
        self.__doc__ = text
        self._answer = answer
        self._otherwise = otherwise
        super().__init__(name)

    def invoke(self, *_arguments: gdb.Value) -> int:
        run = runtime.current_run()
        return self._answer(run) if run else self._otherwise


def register() -> None:
    RunFunction("block", "The block that this thread runs, or -1.", lambda run: run.block, -1)
    RunFunction(
        "core",
        "The number of this thread's AI Core, as GetBlockIdx() gives it, or -1.",
        lambda run: run.core if run.unit in (runtime.CUBE, runtime.VECTOR) else -1,
        -1,
    )
    RunFunction("is_aic", "Whether this is a cube core.", lambda run: run.unit == runtime.CUBE, 0)
    RunFunction(
        "is_aiv", "Whether this is a vector core.", lambda run: run.unit == runtime.VECTOR, 0
    )
    gdb.events.cont.connect(_forget_names)
    gdb.events.before_prompt.connect(_name_threads_of_core_file)
