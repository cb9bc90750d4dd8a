"""Operators that PyTorch expects of an accelerator, written with simpler ones.

Autograd follows the simpler operators, so these need no backward kernels.
"""

from collections.abc import Callable
from typing import TypeVar

import torch
from torch import Tensor

_Kernel = TypeVar("_Kernel", bound=Callable[..., object])
_library = torch.library.Library("aten", "IMPL")


def _implements(name: str) -> Callable[[_Kernel], _Kernel]:
    def register(kernel: _Kernel) -> _Kernel:
        for key in ("PrivateUse1", "AutogradPrivateUse1"):
            _library.impl(name, kernel, key)
        return kernel

    return register


def _biased(gates: Tensor, bias: Tensor | None) -> Tensor:
    return gates if bias is None else gates + bias


@_implements("native_dropout")
def _dropout(values: Tensor, p: float, train: bool | None) -> tuple[Tensor, Tensor]:
    """The CPU's kernel takes no generator, and would use the CPU's own."""
    if train is False:
        return values.clone(), torch.ones_like(values, dtype=torch.bool)
    kept = torch.empty_like(values, dtype=torch.bool).bernoulli_(1 - p)
    return values * kept * (0 if p == 1 else 1 / (1 - p)), kept


@_implements("_thnn_fused_lstm_cell")
def _lstm_cell(
    input_gates: Tensor,
    hidden_gates: Tensor,
    cell: Tensor,
    input_bias: Tensor | None = None,
    hidden_bias: Tensor | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """The last result is the workspace of a backward kernel."""
    gates = _biased(input_gates, input_bias) + _biased(hidden_gates, hidden_bias)
    entering, forgetting, candidate, leaving = gates.chunk(4, 1)
    cell = forgetting.sigmoid() * cell + entering.sigmoid() * candidate.tanh()
    return leaving.sigmoid() * cell.tanh(), cell, cell.new_empty(0)


@_implements("_thnn_fused_gru_cell")
def _gru_cell(
    input_gates: Tensor,
    hidden_gates: Tensor,
    hidden: Tensor,
    input_bias: Tensor | None = None,
    hidden_bias: Tensor | None = None,
) -> tuple[Tensor, Tensor]:
    """The last result is the workspace of a backward kernel."""
    input_reset, input_update, input_new = _biased(input_gates, input_bias).chunk(3, 1)
    hidden_reset, hidden_update, hidden_new = _biased(hidden_gates, hidden_bias).chunk(3, 1)
    new = (input_new + (input_reset + hidden_reset).sigmoid() * hidden_new).tanh()
    return new + (input_update + hidden_update).sigmoid() * (hidden - new), hidden.new_empty(0)
