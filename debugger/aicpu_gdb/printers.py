"""Prints tensors, queues and the small number types as their values."""

from __future__ import annotations

import struct
from collections.abc import Iterator

import gdb
import gdb.printing

from . import tensors
from .tensors import Tensor

# How many elements to show of a GlobalTensor that was given no size.
_GLIMPSE = 8

_MAX_BUFFERS = 64
_TBUF_DEPTH = -1

_GARBAGE = "<not constructed>"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


class HalfPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self._bits = int(value["bits"])

    def _decode(self) -> float:
        return float(struct.unpack("<e", struct.pack("<H", self._bits))[0])

    def to_string(self) -> str:
        return f"{self._decode():g}"


class Bfloat16Printer(HalfPrinter):
    def _decode(self) -> float:
        return float(struct.unpack("<f", struct.pack("<I", self._bits << 16))[0])


class Int4Printer:
    def __init__(self, value: gdb.Value) -> None:
        self._bits = int(value["bits"])

    def to_string(self) -> str:
        return str((self._bits & 15 ^ 8) - 8)


class TensorPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self._tensor = Tensor(value)

    def to_string(self) -> str:
        tensor = self._tensor
        element = str(tensor.element)
        element = element.replace("aicpu_ascendc::short_float<10>", "half")
        element = element.replace("aicpu_ascendc::short_float<7>", "bfloat16_t")
        title = f"{'Global' if tensor.is_global else 'Local'}Tensor<{element}>"
        if not tensor.has_memory:
            return f"{title} without memory"
        if not tensor.is_plausible:
            return f"{title} {_GARBAGE}"
        size = _count(tensor.count, "element") if tensor.count else "unknown size"
        if tensor.is_global:
            return f"{title} of {size} at {tensor.address:#x}"
        place = f"{tensors.buffer_name(tensor.position)}+{tensor.address}"
        return f"{title} of {size} at {tensors.position_name(tensor.position)} ({place})"

    def children(self) -> Iterator[tuple[str, gdb.Value | int | str]]:
        tensor = self._tensor
        if not tensor.has_memory or not tensor.is_plausible:
            return
        for index, element in enumerate(tensor.elements(tensor.count or _GLIMPSE)):
            yield f"[{index}]", element
            if not tensor.count and index + 1 == _GLIMPSE:
                yield f"[{_GLIMPSE}]", "..."

    def display_hint(self) -> str:
        return "array"


class QueuePrinter:
    """For TQue, TQueBind and TBuf, which all hold a struct aicore_queue."""

    def __init__(self, value: gdb.Value) -> None:
        self._title = (value.type.strip_typedefs().tag or "").split("<")[0].split("::")[-1]
        self._queue = queue = value["__queue"]
        self._route = int(queue["route"]["source"]), int(queue["route"]["target"])
        self._depth = int(queue["depth"])
        self._count = int(queue["count"])
        self._position = int(queue["position"])
        self._is_plausible = (
            all(map(tensors.is_position, (*self._route, self._position)))
            and any(self._route)
            and (self._depth == _TBUF_DEPTH) == (self._title == "TBuf")
            and max(self._depth, self._count, int(queue["length"])) <= _MAX_BUFFERS
        )

    def _memory_of(self, index: int) -> str:
        if not int(self._queue["placed"]) >> index & 1:
            return "no memory"
        buffer = self._queue["buffers"][index]
        place = f"{tensors.buffer_name(self._position)}+{int(buffer['address'])}"
        return f"{int(buffer['size'])} bytes at {place}"

    def _state_of(self, index: int) -> str:
        head, length = int(self._queue["head"]), int(self._queue["length"])
        order = [int(self._queue["ring"][(head + i) % _MAX_BUFFERS]) for i in range(length)]
        if index in order:
            return f"queued #{order.index(index) + 1}"
        if int(self._queue["queued"]) >> index & 1:
            return "queued"
        return "in use" if int(self._queue["taken"]) >> index & 1 else "free"

    def to_string(self) -> str:
        if not self._is_plausible:
            return f"{self._title} {_GARBAGE}"
        source, target = map(tensors.position_name, self._route)
        if self._depth == _TBUF_DEPTH:
            title = f"TBuf at {source}"
        else:
            title = f"{self._title} from {source} to {target}, depth {self._depth}"
        if not self._count:
            return f"{title}, before InitBuffer"
        if self._depth == _TBUF_DEPTH:
            return f"{title}, {self._memory_of(0)}"
        return f"{title}, {_count(self._count, 'buffer')}"

    def children(self) -> Iterator[tuple[str, str]]:
        if self._is_plausible and self._depth != _TBUF_DEPTH:
            for index in range(self._count):
                yield f"[{index}]", f"{self._state_of(index)} ({self._memory_of(index)})"


class OptimizedOutPrinter:
    """gdb would list aicpu's own fields, and say the same of each."""

    def to_string(self) -> str:
        return "<optimized out>"


class DataFunction(gdb.Function):
    """$data(TENSOR) is a pointer to the tensor's first element, as in: print $data(x)[100]@8"""

    def invoke(self, *arguments: gdb.Value) -> gdb.Value:
        printer = gdb.default_visualizer(_without_reference(arguments[0])) if arguments else None
        if isinstance(printer, OptimizedOutPrinter):
            raise gdb.GdbError("this value has been optimized out; build with -O0")
        if not isinstance(printer, TensorPrinter):
            raise gdb.GdbError("$data takes a LocalTensor or a GlobalTensor")
        tensor = Tensor(_without_reference(arguments[0]))
        address, size = tensor.locate() if tensor.has_memory and tensor.is_plausible else (0, 0)
        if not size:
            raise gdb.GdbError("this tensor has no memory, or the core has not used it yet")
        return tensor.pointer(address)


def _without_reference(value: gdb.Value) -> gdb.Value:
    is_reference = value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
    return value.referenced_value() if is_reference else value


_PRINTERS = {
    "half": ("aicpu_ascendc::short_float<10>", HalfPrinter),
    "bfloat16_t": ("aicpu_ascendc::short_float<7>", Bfloat16Printer),
    "int4b_t": ("int4b_t", Int4Printer),
    "tensor": ("AscendC::(Local|Global)Tensor<.*>", TensorPrinter),
    "queue": ("AscendC::(TQue|TQueBind|TBuf)<.*>", QueuePrinter),
}


class Printers(gdb.printing.RegexpCollectionPrettyPrinter):
    def __call__(self, value: gdb.Value) -> object:
        """Leaves a value to gdb if its memory cannot be read."""
        try:
            return super().__call__(_without_reference(value))
        except gdb.error as error:
            return OptimizedOutPrinter() if "optimized out" in str(error) else None


def register() -> None:
    printers = Printers("aicpu")
    for name, (pattern, printer) in _PRINTERS.items():
        printers.add_printer(name, f"^{pattern}$", printer)
    gdb.printing.register_pretty_printer(None, printers)
    DataFunction("data")
