"""Counting, choosing and describing the devices."""

import atexit
import dataclasses
import os

import torch

from .._backend import ops

Device = torch.device | str | int | None

# Values of aclrtDevAttr.
_CUBE_CORE_NUM = 102
_VECTOR_CORE_NUM = 201
_TOTAL_GLOBAL_MEM_SIZE = 301
_L2_CACHE_SIZE = 302

_first_process = os.getpid()

# Queued operators must end before PyTorch's static objects are destroyed.
atexit.register(ops.drain)


def index_of(device: Device) -> int:
    """Returns the index of a device. None, and "npu" with no index, mean the current device."""
    if isinstance(device, str):
        device = torch.device(device)
    if isinstance(device, torch.device):
        if device.type != "npu":
            raise ValueError(f"expected an NPU, but got the device {device}")
        device = device.index
    return current_device() if device is None else device


def is_available() -> bool:
    return device_count() > 0


def is_bf16_supported() -> bool:
    return True


def get_amp_supported_dtype() -> list[torch.dtype]:
    """torch.autocast asks this even when it is turned off."""
    return [torch.float16, torch.bfloat16]


def device_count() -> int:
    return int(ops.device_count())


def current_device() -> int:
    return int(ops.current_device())


def set_device(device: Device) -> None:
    """As on the NPU, this also gives the thread the context that acl calls need."""
    if (index := index_of(device)) >= 0:
        ops.set_device(index)
        init()


def init() -> None:
    ops.enter_context()


def is_initialized() -> bool:
    return any(ops.has_started(index) for index in range(device_count()))


def _lazy_init() -> None:
    """The backend starts each device by itself. But PyTorch takes a backend without this function
    for one that has never started, and torch.accelerator.synchronize() would then do nothing."""


def _is_in_bad_fork() -> bool:
    return os.getpid() != _first_process and is_initialized()


def synchronize(device: Device = None) -> None:
    """Waits for all streams of the device, and raises the error of a task that has failed."""
    ops.synchronize(index_of(device))


class device:
    """A context manager that makes a device current. A negative index changes nothing."""

    def __init__(self, device: Device) -> None:
        self.idx = index_of(device)
        self._previous: list[int] = []

    def __enter__(self) -> None:
        self._previous.append(current_device())
        if self.idx >= 0:
            ops.set_device(self.idx)

    def __exit__(self, *exception: object) -> None:
        ops.set_device(self._previous.pop())


class device_of(device):
    """Makes a tensor's device current, if that is an NPU."""

    def __init__(self, tensor: torch.Tensor) -> None:
        super().__init__(tensor.device if tensor.device.type == "npu" else -1)


@dataclasses.dataclass(frozen=True)
class DeviceProperties:
    name: str
    total_memory: int
    cube_core_num: int
    vector_core_num: int
    L2_cache_size: int


def get_device_properties(device: Device = None) -> DeviceProperties:
    index = index_of(device)
    return DeviceProperties(
        name=ops.chip_name(),
        total_memory=ops.device_attribute(index, _TOTAL_GLOBAL_MEM_SIZE),
        cube_core_num=ops.device_attribute(index, _CUBE_CORE_NUM),
        vector_core_num=ops.device_attribute(index, _VECTOR_CORE_NUM),
        L2_cache_size=ops.device_attribute(index, _L2_CACHE_SIZE),
    )


def get_device_name(device: Device = None) -> str:
    return get_device_properties(device).name
