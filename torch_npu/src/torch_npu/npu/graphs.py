"""Graphs: work that is captured once, and replayed many times."""

import contextlib
import itertools
import weakref
from collections.abc import Iterator

from .._backend import ops
from . import devices, streams

Pool = tuple[int, int]

# Values of aclmdlRICaptureMode.
_MODES = {"global": 0, "thread_local": 1, "relaxed": 2}

_pool_numbers = itertools.count(1)


def graph_pool_handle() -> Pool:
    """A pool only permits graphs to share memory, and here they never do."""
    return (0, next(_pool_numbers))


def is_current_stream_capturing() -> bool:
    return devices.is_initialized() and bool(ops.is_capturing())


class NPUGraph:
    def __init__(self) -> None:
        self._handle: int | None = None
        self._pool = graph_pool_handle()

    def capture_begin(self, pool: Pool | None = None, capture_error_mode: str = "global") -> None:
        if self._handle is not None:
            raise RuntimeError("this graph has been captured already; call reset() first")
        if capture_error_mode not in _MODES:
            raise ValueError(f"the mode is {capture_error_mode!r}; choose one of {list(_MODES)}")
        self._pool = pool or self._pool
        ops.begin_capture(_MODES[capture_error_mode])

    def capture_end(self) -> None:
        self._handle = ops.end_capture()
        self._destroy = weakref.finalize(self, ops.drop_graph, self._handle)

    def replay(self) -> None:
        """Queues the captured work on the current stream."""
        if self._handle is None:
            raise RuntimeError("this graph cannot be replayed, because nothing has been captured")
        ops.replay(self._handle)

    def reset(self) -> None:
        if self._handle is not None:
            self._handle = None
            self._destroy()

    def pool(self) -> Pool:
        return self._pool


@contextlib.contextmanager
def graph(
    npu_graph: NPUGraph,
    pool: Pool | None = None,
    stream: streams.Stream | None = None,
    auto_dispatch_capture: bool = False,
    capture_error_mode: str = "global",
) -> Iterator[None]:
    """Waits for the device, and then captures the body's work on a side stream.

    `auto_dispatch_capture` concerns only operators of the vendor's, so it has no effect.
    """
    devices.synchronize()
    with streams.stream(streams.Stream() if stream is None else stream):
        npu_graph.capture_begin(pool, capture_error_mode)
        try:
            yield
        except BaseException:
            # The body's error may have spoilt the capture, and is the one to show.
            with contextlib.suppress(RuntimeError):
                npu_graph.capture_end()
            npu_graph.reset()
            raise
        npu_graph.capture_end()
