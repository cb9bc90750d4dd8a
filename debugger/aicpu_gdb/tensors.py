"""Finds the elements of a LocalTensor or a GlobalTensor in the program's memory.

The object may not have been constructed yet, so no field of it is trusted.
"""

from __future__ import annotations

from collections.abc import Iterator

import gdb

from . import runtime

# enum aicore_buffer.
_BUFFERS = ("GM", "UB", "L1", "L0A", "L0B", "L0C", "BT", "FB")

# enum aicore_position, each with the buffer that holds a LocalTensor there (see buffer_of() in the
# runtime). The last row is for a tensor that was given an address and no position.
_POSITIONS = (
    ("GM", "GM"),
    ("A1", "L1"),
    ("A2", "L0A"),
    ("B1", "L1"),
    ("B2", "L0B"),
    ("C1", "L1"),
    ("C2", "BT"),
    ("CO1", "L0C"),
    ("CO2", "UB"),
    ("VECIN", "UB"),
    ("VECOUT", "UB"),
    ("VECCALC", "UB"),
    ("SPM", "L1"),
    ("TSCM", "L1"),
    ("C2PIPE2GM", "FB"),
    ("C2PIPE2LOCAL", "FB"),
    ("no position", "UB"),
)

_NO_ADDRESS = 1 << 62

# No local buffer is larger, and no allocation of global memory.
MAX_LOCAL_BYTES = 512 << 10
_MAX_GLOBAL_BYTES = 1 << 47


def is_position(position: int) -> bool:
    return position < len(_POSITIONS)


def position_name(position: int) -> str:
    return _POSITIONS[position][0]


def buffer_name(position: int) -> str:
    run = runtime.current_run()
    if position_name(position) == "C1" and run and run.arch in (1001, 2002):
        return "UB"
    return _POSITIONS[position][1]


def _element_type(tensor: gdb.Type) -> gdb.Type:
    """The argument of the base class `tensor`, which is never a TensorTrait."""
    while not (tensor.tag or "").startswith("aicpu_ascendc::tensor<"):
        tensor = tensor.fields()[0].type.strip_typedefs()
    return tensor.template_argument(0)


class Tensor:
    def __init__(self, value: gdb.Value) -> None:
        kind = value.type.strip_typedefs()
        view = value["__view"]
        self.is_global = (kind.tag or "").startswith("AscendC::GlobalTensor<")
        self.element = _element_type(kind)
        self.is_packed = self.element.strip_typedefs().tag == "int4b_t"
        self.address = int(view["address"])
        self.position = int(view["position"])
        self.count = int(value["__count"])

    @property
    def has_memory(self) -> bool:
        return self.address != 0 if self.is_global else self.address < _NO_ADDRESS

    @property
    def is_plausible(self) -> bool:
        end = self.address + self._bytes_of(self.count)
        if self.is_global:
            return self.position == 0 and end < 2 * _MAX_GLOBAL_BYTES
        return self.position > 0 and is_position(self.position) and end <= 2 * MAX_LOCAL_BYTES

    def _bytes_of(self, count: int) -> int:
        return count // 2 if self.is_packed else count * self.element.sizeof

    def locate(self) -> tuple[int, int]:
        """Where the first element is on the host, and how many bytes can be read from there.

        Local memory is that of the selected thread's core. What the core has not reached yet holds
        nothing, and may not even be allocated.
        """
        if self.is_global:
            return self.address, _MAX_GLOBAL_BYTES
        run = runtime.current_run()
        if not run or not run.bases:
            return 0, 0
        offset = 8 * _BUFFERS.index(buffer_name(self.position))
        (base,) = runtime.read_words(run.bases + offset, 1)
        (reached,) = runtime.read_words(run.reached + offset, 1)
        return base + self.address, max(reached - self.address, 0)

    def pointer(self, address: int) -> gdb.Value:
        return gdb.Value(address).cast(self.element.pointer())

    def elements(self, count: int) -> Iterator[gdb.Value | int | str]:
        """The first elements. It ends early, with the reason, at one that has no value."""
        address, size = self.locate()
        for index in range(count):
            offset = self._bytes_of(index)
            if offset + self.element.sizeof > size:
                yield "<not written, from here on>"
                return
            value = self.pointer(address + offset).dereference()
            try:
                value.fetch_lazy()
            except gdb.MemoryError:
                yield "<no memory, from here on>"
                return
            if self.is_packed:
                yield (int(value["bits"]) >> 4 * (index % 2) & 15 ^ 8) - 8
            elif self.element.sizeof == 1 and value.type.strip_typedefs().code == gdb.TYPE_CODE_INT:
                yield int(value)  # gdb would show a character
            else:
                yield value
