"""Compares the operator with the same computation in plain PyTorch."""

from itertools import accumulate
from pathlib import Path

import pytest
import torch
import torch_npu  # noqa: F401

torch.ops.load_library(Path(__file__).parent / "build" / "libragged.so")

LONGEST_ROW = 2048


def make_batch(lengths):
    """Returns the values, the offsets and the weights, on the CPU."""
    torch.manual_seed(0)
    offsets = torch.tensor([0, *accumulate(lengths)], dtype=torch.int32)
    return torch.randn(sum(lengths)).half(), offsets, torch.randn(LONGEST_ROW).half()


def reference(values, offsets, weights):
    rows = values.float().split(offsets.diff().tolist())
    normalized = [row * (row.square().mean() + 1e-6).rsqrt() * weights[: len(row)] for row in rows]
    return torch.cat(normalized).half()


@pytest.mark.parametrize(
    "lengths", [[1], [LONGEST_ROW], [5, 0, 17, 0], range(1, LONGEST_ROW, 61)], ids=str
)
def test_it_agrees_with_pytorch(lengths):
    batch = make_batch(lengths)
    result = torch.ops.ragged.rms_norm(*(tensor.npu() for tensor in batch))
    torch.testing.assert_close(result.cpu(), reference(*batch))


def test_on_a_second_stream():
    batch = make_batch([100, 200, 300])
    values, offsets, weights = (tensor.npu() for tensor in batch)
    side = torch.npu.Stream()
    side.wait_stream(torch.npu.current_stream())
    with torch.npu.stream(side):
        result = torch.ops.ragged.rms_norm(values, offsets, weights)
    torch.npu.current_stream().wait_stream(side)  # Remove this line, and --aicpu-check objects.
    torch.testing.assert_close(result.cpu(), reference(*batch))


def test_weights_on_the_cpu_are_refused():
    values, offsets, weights = make_batch([8])
    with pytest.raises(RuntimeError, match="weights must be on npu"):
        torch.ops.ragged.rms_norm(values.npu(), offsets.npu(), weights)
