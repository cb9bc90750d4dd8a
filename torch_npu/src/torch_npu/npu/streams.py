"""Streams and events. PyTorch's own classes do the work, through the backend's device guard."""

import ctypes

import torch

from .._backend import ops
from . import devices


class Event(torch.Event):
    _has_timing: bool

    def __new__(
        cls, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False
    ) -> "Event":
        if interprocess:
            raise NotImplementedError("aicpu's torch_npu lacks events between processes")
        event = super().__new__(cls, "npu", enable_timing=enable_timing, blocking=blocking)
        event._has_timing = enable_timing
        return event

    def elapsed_time(self, other: torch.Event) -> float:
        """Returns milliseconds. PyTorch's own method refuses an event of a subclass."""
        if not all(isinstance(each, Event) and each._has_timing for each in (self, other)):
            raise ValueError("both events must be made with torch.npu.Event(enable_timing=True)")
        return float(ops.elapsed_time(self.event_id, other.event_id))


class Stream(torch.Stream):
    """One of a pool of 32 streams for each device. The priority has no effect."""

    def __new__(cls, device: devices.Device = None, priority: int = 0, **identity: int) -> "Stream":
        if identity:
            return super().__new__(cls, **identity)
        return super().__new__(cls, f"npu:{devices.index_of(device)}", priority=priority)

    def record_event(self, event: torch.Event | None = None) -> torch.Event:
        event = Event() if event is None else event
        event.record(self)
        return event

    def wait_event(self, event: torch.Event) -> None:
        event.wait(self)

    def wait_stream(self, other: torch.Stream) -> None:
        self.wait_event(_as_npu_stream(other).record_event())

    @property
    def npu_stream(self) -> int:
        """The aclrtStream."""
        return int(ops.stream_handle(self.device_index, self.stream_id))

    @property
    def _as_parameter_(self) -> ctypes.c_void_p:
        return ctypes.c_void_p(self.npu_stream)


def _as_npu_stream(plain: torch.Stream) -> Stream:
    return Stream(
        stream_id=plain.stream_id, device_index=plain.device_index, device_type=plain.device_type
    )


def current_stream(device: devices.Device = None) -> Stream:
    return _as_npu_stream(torch.accelerator.current_stream(devices.index_of(device)))


def default_stream(device: devices.Device = None) -> Stream:
    current = current_stream(device)
    return Stream(stream_id=0, device_index=current.device_index, device_type=current.device_type)


def set_stream(stream: torch.Stream | None) -> None:
    """Makes the stream current, and its device too."""
    if stream is not None:
        torch.accelerator.set_stream(stream)


class stream:
    """A context manager that makes a stream current, and its device too. None changes nothing."""

    def __init__(self, stream: torch.Stream | None) -> None:
        self.stream = stream
        self._previous: list[tuple[Stream, Stream]] = []

    def __enter__(self) -> None:
        if self.stream is not None:
            self._previous.append((current_stream(self.stream.device), current_stream()))
            set_stream(self.stream)

    def __exit__(self, *exception: object) -> None:
        if self.stream is not None:
            for previous in self._previous.pop():
                set_stream(previous)
