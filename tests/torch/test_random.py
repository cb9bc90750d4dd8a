"""Random numbers follow the order of the program's calls."""

import pytest
import torch
from torch.utils.checkpoint import checkpoint

DRAWS = [
    lambda: torch.rand(1000, device="npu"),
    lambda: torch.randn(1000, device="npu", dtype=torch.bfloat16),
    lambda: torch.randint(100, (1000,), device="npu"),
    lambda: torch.randperm(1000, device="npu"),
    lambda: torch.ones(1000, device="npu").multinomial(100),
    lambda: torch.nn.functional.dropout(torch.ones(1000, device="npu")),
]


@pytest.mark.parametrize("draw", DRAWS)
def test_a_seed_repeats_the_numbers_and_leaves_those_of_the_cpu_alone(draw):
    torch.manual_seed(1)
    cpu_state = torch.get_rng_state()
    first, second = draw().tolist(), draw().tolist()
    assert torch.equal(torch.get_rng_state(), cpu_state)
    torch.npu.manual_seed(1)
    assert draw().tolist() == first != second
    torch.npu.manual_seed(2)
    assert draw().tolist() != first


def test_the_numbers_have_their_distribution():
    torch.manual_seed(1)
    x = torch.cat([torch.randn(100, device="npu") for _ in range(200)])
    assert (x.mean().item(), x.std().item()) == pytest.approx((0, 1), abs=0.03)
    kept = torch.nn.functional.dropout(torch.ones(20_000, device="npu"), 0.75)
    assert kept.unique().tolist() == [0, 4]
    assert kept.mean().item() == pytest.approx(1, abs=0.05)


def test_the_numbers_do_not_depend_on_which_stream_runs_first(hold):
    torch.manual_seed(1)
    expected = [torch.rand(4, device="npu").tolist() for _ in range(2)]
    torch.manual_seed(1)
    side = torch.npu.Stream()
    release = hold(side)
    with torch.npu.stream(side):
        first = torch.rand(4, device="npu")
    second = torch.rand(4, device="npu").tolist()
    release()
    side.synchronize()
    assert [first.tolist(), second] == expected


def test_a_generator_has_a_state_of_its_own():
    generator = torch.Generator("npu").manual_seed(5)
    default_state, state = torch.npu.get_rng_state(), generator.get_state()
    first = torch.rand(4, device="npu", generator=generator)
    generator.set_state(state)
    assert torch.equal(torch.rand(4, device="npu", generator=generator), first)
    assert torch.equal(torch.npu.get_rng_state(), default_state)
    with pytest.raises(RuntimeError, match="Expected a 'npu' device type for generator"):
        torch.rand(4, device="npu", generator=torch.Generator())


def test_a_checkpoint_repeats_its_dropout():
    x = torch.ones(100, device="npu", requires_grad=True)
    y = checkpoint(torch.nn.functional.dropout, x, use_reentrant=False)
    y.sum().backward()
    assert torch.equal(x.grad, y)
