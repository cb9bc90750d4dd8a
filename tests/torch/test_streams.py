"""Streams, events and devices, and what waits for what."""

import concurrent.futures

import pytest
import torch


def test_operators_are_queued_without_waiting(hold):
    x = torch.arange(6.0).view(2, 3)
    index = torch.tensor([1, 0])
    norm = torch.nn.LayerNorm(3)

    def compute(x, index):
        y = norm(x.relu() @ x.t() @ x)[index].softmax(-1).half()
        y[0, 1:] = 7
        counts = index // index.add(1) + 1
        return torch.cat([y, y.sort().values]).sum(0), y.repeat_interleave(counts, 0, output_size=2)

    expected = compute(x, index)
    x, index, _ = x.npu(), index.npu(), norm.npu()
    release = hold(torch.npu.current_stream())
    results = compute(x, index)
    assert not torch.npu.current_stream().query()
    release()
    torch.testing.assert_close(results, expected, check_device=False)


def test_a_queued_operator_keeps_the_cpu_values_of_its_call(hold):
    x = torch.arange(4.0).npu()
    release = hold(torch.npu.current_stream())
    number, source = torch.tensor(10.0), torch.ones(4)
    results = [x + number, source.npu(non_blocking=True)]
    number.zero_()
    source.zero_()
    release()
    assert [each.tolist() for each in results] == [[10, 11, 12, 13], [1] * 4]


def test_a_queued_operator_outlives_its_tensors(hold):
    release = hold(torch.npu.current_stream())
    total = torch.zeros(1000, device="npu")
    for value in range(100):
        total = total + torch.full((1000,), value, device="npu")
    release()
    assert total.unique().tolist() == [4950]


def test_pinned_copies_are_queued(hold):
    source, target = torch.ones(4).pin_memory(), torch.zeros(4, pin_memory=True)
    assert source.is_pinned()
    assert not torch.ones(4).is_pinned()
    release = hold(torch.npu.current_stream())
    target.copy_(source.npu(non_blocking=True), non_blocking=True)
    source.fill_(2)
    assert target.tolist() == [0] * 4
    release()
    torch.npu.synchronize()
    assert target.tolist() == [2] * 4


def test_an_error_in_the_data_is_raised_by_the_next_wait():
    torch.ones(3).npu().index_select(0, torch.tensor([3]).npu())
    with pytest.raises(RuntimeError, match=r"aten::index_select failed: .*out of range"):
        torch.npu.synchronize()
    torch.npu.synchronize()


def test_wait_stream_orders_two_streams(hold):
    first, second = torch.npu.Stream(), torch.npu.Stream()
    x = torch.zeros(4).npu()
    release = hold(first)
    with torch.npu.stream(first):
        x.add_(1)
    second.wait_stream(first)
    with torch.npu.stream(second):
        y = x * 2
    done = second.record_event()
    assert not done.query()
    release()
    done.synchronize()
    assert done.query()
    assert y.tolist() == [2] * 4


def test_events_measure_time():
    start, end = (torch.npu.Event(enable_timing=True) for _ in range(2))
    start.record()
    torch.ones(100, 100, device="npu").matrix_power(4)
    end.record()
    end.synchronize()
    assert start.elapsed_time(end) > 0
    with pytest.raises(ValueError, match="enable_timing=True"):
        start.elapsed_time(torch.npu.current_stream().record_event())
    with pytest.raises(ValueError, match="must be recorded"):
        start.elapsed_time(torch.npu.Event(enable_timing=True))


def test_the_current_stream_belongs_to_a_thread_and_a_device():
    side = torch.npu.Stream(1)
    with torch.npu.stream(side), concurrent.futures.ThreadPoolExecutor(1) as pool:
        assert (torch.npu.current_stream(), torch.npu.current_device()) == (side, 1)
        assert torch.npu.current_stream(0) == torch.npu.default_stream(0)
        assert pool.submit(torch.npu.current_stream, 1).result() == torch.npu.default_stream(1)
    assert torch.npu.current_device() == 0
    assert torch.npu.current_stream(1) == torch.npu.default_stream(1)
    assert side.npu_stream != torch.npu.default_stream(1).npu_stream


def test_threads_share_a_device():
    def count(step):
        with torch.npu.stream(torch.npu.Stream()):
            x = torch.zeros(8, device="npu")
            for _ in range(300):
                x = x + step
            return x.sum().item()

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count, range(4))) == [0, 2400, 4800, 7200]


def test_backward_follows_the_streams_of_forward():
    x = torch.ones(4, device="npu", requires_grad=True)
    side = torch.npu.Stream()
    y = x * 3
    side.wait_stream(torch.npu.current_stream())
    with torch.npu.stream(side):
        z = y.square()
    torch.npu.current_stream().wait_stream(side)
    z.sum().backward()
    assert x.grad.tolist() == [18] * 4


def test_tensors_move_between_devices():
    x = torch.arange(4.0, device="npu:0", requires_grad=True)
    y = (x + 1).to("npu:1") * 2
    y.sum().backward()
    assert (y.device.index, y.tolist(), x.grad.tolist()) == (1, [2, 4, 6, 8], [2] * 4)
    with torch.npu.device(1):
        assert torch.ones(1).npu().device == torch.device("npu:1")


def test_a_missing_device_names_the_variable():
    assert torch.npu.device_count() == 2
    for use in (lambda: torch.ones(1, device="npu:2"), lambda: torch.npu.set_device(2)):
        with pytest.raises(RuntimeError, match=r"no device npu:2.*VISIBLE_DEVICES.*AICPU_DEVICES"):
            use()


def test_properties_are_those_of_the_chip():
    properties = torch.npu.get_device_properties("npu:1")
    assert torch.npu.get_device_name() == properties.name == "Ascend910B3"
    assert (properties.cube_core_num, properties.vector_core_num) == (20, 40)
    assert properties.total_memory == torch.npu.mem_get_info()[1]
