"""Times each operator on the NPU and on the CPU. Each batch of calls ends with a synchronize."""

import statistics
import time
from collections.abc import Callable

import torch

Operator = Callable[[torch.Tensor], torch.Tensor]

ROUNDS = 11
TINY_TARGET = 25
OPERATORS: dict[str, Operator] = {
    "x + x": lambda x: x + x,
    "x * 2": lambda x: x * 2,
    "x.relu()": lambda x: x.relu(),
    "x.sum(0)": lambda x: x.sum(0),
    "x @ x": lambda x: x @ x,
    "x.half()": lambda x: x.half(),
}


def seconds_per_call(operator: Operator, x: torch.Tensor, batch: int, batches: int) -> float:
    start = time.perf_counter()
    for _ in range(batches):
        for _ in range(batch):
            operator(x)
        if not x.is_cpu:
            torch.accelerator.synchronize()
    return (time.perf_counter() - start) / (batch * batches)


def compare(title: str, side: int, batch: int, batches: int, target: float | None) -> None:
    print(f"\n{title}: the time on the NPU over that on the CPU")
    on_cpu = torch.randn(side, side)
    on_npu = on_cpu.to("npu")
    for name, operator in OPERATORS.items():
        torch.testing.assert_close(operator(on_npu).cpu(), operator(on_cpu))
        rounds = [
            [seconds_per_call(operator, x, batch, batches) for x in (on_npu, on_cpu)]
            for _ in range(ROUNDS)
        ]
        ratio = statistics.median(ours / theirs for ours, theirs in rounds)
        microseconds = 1e6 * statistics.median(ours for ours, _ in rounds)
        outcome = "met" if target and ratio <= target else "MISSED"
        verdict = f"  target <= {target:<6} {outcome}" if target else ""
        print(f"  {f'{name}, {microseconds:.0f} us':<52} {ratio:10.3g}{verdict}")


compare("4 x 4 floats, with a synchronize after 100 calls", 4, 100, 5, TINY_TARGET)
compare("4 x 4 floats, with a synchronize after each call", 4, 1, 300, None)
compare("1024 x 1024 floats, with a synchronize after 4 calls", 1024, 4, 1, None)
