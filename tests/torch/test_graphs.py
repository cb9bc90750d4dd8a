"""Graphs of queued operators."""

import pytest
import torch


def capture(body):
    graph = torch.npu.NPUGraph()
    with torch.npu.graph(graph):
        result = body()
    return graph, result


def test_a_capture_runs_nothing_and_each_replay_sees_new_data():
    model = torch.nn.Sequential(torch.nn.Linear(4, 8), torch.nn.ReLU(), torch.nn.LayerNorm(8)).npu()
    x, count = torch.zeros(2, 4, device="npu"), torch.zeros((), device="npu")
    graph, y = capture(lambda: model(x) * count.add_(1))
    assert count.item() == 0
    for replays in (1, 2, 3):
        x.copy_(torch.randn(2, 4))
        graph.replay()
        assert torch.equal(y, model(x) * replays)


def test_a_second_stream_joins_a_capture():
    x, side = torch.ones(4, device="npu"), torch.npu.Stream()

    def body():
        assert torch.npu.is_current_stream_capturing()
        side.wait_stream(torch.npu.current_stream())
        with torch.npu.stream(side):
            y = x * 2
        z = x + 10
        torch.npu.current_stream().wait_stream(side)
        return y + z

    graph, result = capture(body)
    assert not torch.npu.is_current_stream_capturing()
    graph.replay()
    assert result.tolist() == [13] * 4


def test_each_replay_draws_new_numbers_from_the_seed():
    graph, x = capture(lambda: torch.rand(8, device="npu"))

    def draw():
        graph.replay()
        return x.tolist()

    torch.manual_seed(1)
    first, second = draw(), draw()
    torch.manual_seed(1)
    assert draw() == first != second


@pytest.mark.parametrize("wait", [torch.Tensor.cpu, torch.nonzero, lambda x: x[0].item()])
def test_a_wait_cannot_be_captured(wait):
    x = torch.ones(4, device="npu")
    with pytest.raises(RuntimeError, match="cannot be captured in a graph"):
        capture(lambda: wait(x))
    assert (x + 1).tolist() == [2] * 4


def test_a_graph_may_die_before_its_replay_has_run(hold):
    x = torch.ones(1000, device="npu")
    graph, _ = capture(lambda: x.add_(x * 2))
    release = hold(torch.npu.current_stream())
    graph.replay()
    del graph
    others = [torch.zeros(1000, device="npu") for _ in range(10)]
    release()
    assert (x + sum(others)).unique().tolist() == [3]


def test_a_graph_keeps_the_memory_of_a_dead_input():
    inputs = [torch.full((1 << 20,), 3.0, device="npu")]
    graph, total = capture(lambda: inputs[0].mean())
    inputs.clear()
    torch.npu.empty_cache()
    torch.zeros(1 << 20, device="npu")
    graph.replay()
    assert total.item() == 3


def test_a_spoilt_capture_gives_its_memory_back():
    torch.npu.empty_cache()
    free = torch.npu.mem_get_info()[0]
    with pytest.raises(RuntimeError, match="after the capture"):
        capture(lambda: torch.ones(1 << 20, device="npu").shape and torch.npu.synchronize())
    torch.npu.empty_cache()
    assert torch.npu.mem_get_info()[0] >= free


def test_a_reset_gives_the_memory_back():
    torch.npu.empty_cache()
    free = torch.npu.mem_get_info()[0]
    graph, _ = capture(lambda: torch.ones(1 << 20, device="npu").sum().shape)
    torch.npu.empty_cache()
    assert torch.npu.mem_get_info()[0] < free
    graph.reset()
    torch.npu.empty_cache()
    assert torch.npu.mem_get_info()[0] >= free
    with pytest.raises(RuntimeError, match="nothing has been captured"):
        graph.replay()
