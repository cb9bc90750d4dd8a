"""An extension that setup.py builds with NpuExtension and pybind11."""

import concurrent.futures
import ctypes
import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch


@pytest.fixture(scope="module")
def doubling(tmp_path_factory):
    folder = tmp_path_factory.mktemp("with space") / "extension"
    shutil.copytree(Path(__file__).with_name("extension"), folder)
    subprocess.run([sys.executable, "setup.py", "build_ext", "--inplace"], cwd=folder, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return importlib.import_module("doubling")


@pytest.mark.parametrize("device", ["npu:0", "npu:1"])
def test_a_kernel_runs_in_order_with_operators(doubling, device):
    x = torch.arange(12.0).view(3, 4)
    result = doubling.twice((x.to(device) + 1).t()) - 3
    assert result.device == torch.device(device)
    assert torch.equal(result.cpu(), 2 * (x + 1).t() - 3)
    assert doubling.current_device() == 0


def test_a_kernel_goes_to_the_current_stream(doubling, hold):
    x = torch.ones(4).npu()
    side = torch.npu.Stream()
    release = hold(side)
    with torch.npu.stream(side):
        y = doubling.twice(x)
    assert not side.query()
    assert torch.npu.current_stream().query()
    release()
    side.synchronize()
    assert y.tolist() == [2] * 4


def test_a_new_thread_needs_no_set_device(doubling):
    x = torch.ones(4).npu()
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        assert pool.submit(doubling.twice, x).result().tolist() == [2] * 4


def test_backward_runs_a_kernel(doubling):
    class Twice(torch.autograd.Function):
        @staticmethod
        def forward(context, x):
            return doubling.twice(x)

        @staticmethod
        def backward(context, gradient):
            return doubling.twice(gradient)

    x = torch.arange(4.0, device="npu:1", requires_grad=True)
    Twice.apply(x).square().sum().backward()
    assert x.grad.tolist() == [0, 8, 16, 24]


def test_a_graph_holds_kernels_and_operators(doubling):
    x = torch.zeros(3, device="npu")
    graph = torch.npu.NPUGraph()
    with torch.npu.graph(graph):
        y = doubling.twice(x + 1) + 1
    x.fill_(5)
    graph.replay()
    assert y.tolist() == [13] * 3


@pytest.mark.parametrize(
    "wait",
    [
        torch.npu.synchronize,
        torch.accelerator.synchronize,
        lambda: torch.npu.current_stream().synchronize(),
        lambda: torch.ones(1, device="npu").cpu(),
    ],
)
def test_a_failed_kernel_raises_at_the_next_wait(doubling, wait):
    doubling.trap()
    with pytest.raises(RuntimeError, match="twice_kernel failed"):
        wait()
    wait()


def test_the_error_of_a_handler_is_raised(doubling):
    doubling.run_handler(0)
    with pytest.raises(RuntimeError, match="handler failed with the error 7"):
        doubling.run_handler(7)


def test_a_vendor_operator_is_named_as_lacking(doubling):
    with pytest.raises(RuntimeError, match="aicpu's torch_npu lacks the vendor's operator Add"):
        doubling.vendor_operator()


def test_from_blob_shares_device_memory(doubling):
    x = torch.zeros(3, device="npu:1")
    doubling.wrap(x).add_(1)
    assert x.tolist() == [1] * 3


def test_ctypes_takes_a_stream(doubling):
    kernels = ctypes.CDLL(str(Path(doubling.__file__).with_name("libkernels.so")))
    x = torch.ones(3, device="npu")
    address = ctypes.c_void_p(x.data_ptr())
    kernels.launch_twice(torch.npu.current_stream(), address, address, 3)
    assert x.tolist() == [2] * 3
