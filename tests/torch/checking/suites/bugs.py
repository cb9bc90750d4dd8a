"""Programs for test_checker.py. Each runs with its bug, and also with the cure.

A comment at the end of a line names a place that the report must give.
"""

import threading

import pytest
import torch
from kernels import address, inspect, library, ones, twice


@pytest.fixture(params=[False, True], ids=["wrong", "cured"], autouse=True)
def cured(request):
    yield request.param
    torch.npu.synchronize()


@pytest.fixture
def main():
    return torch.npu.current_stream()


@pytest.fixture
def side():
    return torch.npu.Stream()


def test_kernel_to_kernel(cured, main, side):
    x, z = ones(), ones()
    y = ones()  # allocation
    twice(y, x)  # first
    if cured:
        side.wait_stream(main)
    with torch.npu.stream(side):
        twice(z, y)  # second
    side.synchronize()
    assert not cured or z.tolist() == [4] * 64


def test_kernel_to_operator(cured, main, side):
    x, y = ones(), ones()
    twice(y, x)  # first
    if cured:
        side.wait_stream(main)
    with torch.npu.stream(side):
        z = y + 1  # second
    side.synchronize()
    assert not cured or z.tolist() == [3] * 64


def test_operator_to_kernel(cured, main, side):
    x, y = ones(), ones()
    with torch.npu.stream(side):
        x.mul_(3)  # first
    if cured:
        main.wait_stream(side)
    twice(y, x)  # second
    assert not cured or y.tolist() == [6] * 64


def test_two_races_through_one_helper(cured, main, side):
    x, y, z = ones(), ones(), ones()
    twice(y, x)
    twice(z, x)
    if cured:
        side.wait_stream(main)
    with torch.npu.stream(side):
        twice(y, x)
        twice(z, x)
    side.synchronize()


def test_an_operator_hides_no_missing_wait(cured, main, side):
    x, y, z = ones(), ones(), ones()
    twice(y, x)  # first
    torch.relu(x)
    if cured:
        side.wait_stream(main)
    with torch.npu.stream(side):
        twice(z, y)  # second
    side.synchronize()


def test_kernel_to_copy(cured, main, side):
    x, y = ones(), ones()
    with torch.npu.stream(side):
        twice(y, x)  # first
    if cured:
        main.wait_stream(side)
    y.cpu()  # second


def test_record_stream(cured, side):
    y = ones()
    x = ones()  # allocation
    with torch.npu.stream(side):
        twice(y, x)  # first
    if cured:
        x.record_stream(side)
    del x
    torch.zeros(64, device="npu")  # second


def test_backward(cured, main, side):
    class Twice(torch.autograd.Function):
        @staticmethod
        def forward(context, x):
            return twice(torch.empty_like(x), x)

        @staticmethod
        def backward(context, gradient):
            result = torch.zeros_like(gradient)
            side.wait_stream(main)
            with torch.npu.stream(side):
                twice(result, gradient)  # first
            if cured:
                main.wait_stream(side)
            return result

    x = ones().requires_grad_()
    Twice.apply(x * 3).backward(ones())  # second
    assert not cured or x.grad.tolist() == [6] * 64


def test_on_a_thread(cured):
    def work():
        twice(ones(64 if cured else 32), ones())  # first

    thread = threading.Thread(target=work)
    thread.start()
    thread.join()


def test_unwritten_scalar(cured):
    x = (torch.zeros if cured else torch.empty)(1, device="npu")  # allocation
    inspect(x)  # first


def test_partly_written(cured):
    x = torch.empty(2, device="npu")  # allocation
    x[: 2 if cured else 1] = 1
    inspect(x[1:])  # first


def test_unwritten_input(cured):
    x = (torch.zeros if cured else torch.empty)(64, device="npu")  # allocation
    twice(ones(), x).cpu()  # first


def test_overrun(cured):
    x = ones()
    y = torch.empty(64 if cured else 56, device="npu")  # allocation
    twice(y, x)  # first


def test_cpu_tensor(cured):
    x = torch.ones(64, device="npu" if cured else "cpu")
    twice(ones(), x)  # first
    torch.npu.synchronize()


def test_host_reads_data_ptr(cured):
    x = ones()
    x = x.cpu() if cured else x
    library.read_on_host(address(x))
