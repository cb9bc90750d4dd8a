"""Storages, views and the allocator."""

import copy
import gc
import io

import pytest
import torch


def test_statistics_follow_tensors():
    gc.collect()
    torch.npu.empty_cache()
    torch.npu.reset_peak_memory_stats()
    before, (free, _) = torch.npu.memory_allocated(), torch.npu.mem_get_info()
    x = torch.empty(1000, device="npu")
    assert torch.npu.memory_allocated() == before + 4096
    assert torch.npu.mem_get_info()[0] < free
    del x
    assert (torch.npu.memory_allocated(), torch.npu.max_memory_allocated()) == (
        before,
        before + 4096,
    )
    torch.npu.empty_cache()
    assert torch.npu.mem_get_info()[0] == free


def test_dead_tensors_make_room():
    size = torch.npu.mem_get_info()[1] // 50
    for _ in range(120):
        torch.empty(size, dtype=torch.uint8, device="npu")
    torch.npu.empty_cache()


def test_too_large_a_tensor_is_out_of_memory():
    with pytest.raises(torch.OutOfMemoryError, match="NPU out of memory"):
        torch.empty(1 << 50, device="npu")


@pytest.mark.parametrize("make", [torch.empty_like, torch.zeros_like, torch.rand_like])
def test_a_tensor_like_another_is_contiguous_by_default(make):
    transposed = torch.ones(2, 3).t().npu()
    assert transposed.stride() == (1, 3)
    assert make(transposed).stride() == (2, 1)
    assert make(transposed, memory_format=torch.preserve_format).stride() == (1, 3)
    assert make(transposed, device="cpu").stride() == (1, 3)


def test_resize_keeps_the_data_and_the_views():
    x = torch.arange(4.0, device="npu")
    view = x[1:3]
    x.resize_(10_000)[4:].zero_()
    view.neg_()
    assert x[:5].tolist() == [0, -1, -2, 3, 0]
    x.untyped_storage().resize_(100_000)
    assert view.tolist() == [-1, -2]


def test_set_shares_a_storage():
    x, y = torch.arange(6.0, device="npu"), torch.empty(0, device="npu")
    y.set_(x.untyped_storage(), 1, (2, 2), (1, 3)).zero_()
    assert x.tolist() == [0, 0, 0, 3, 0, 0]
    assert y.set_(x).is_set_to(x)
    assert y.set_().shape == (0,)
    assert x.shape == (6,)


def test_tensors_are_saved_loaded_copied_and_printed():
    x = torch.arange(6.0, device="npu:1").view(2, 3).t()
    file = io.BytesIO()
    torch.save(x, file)
    file.seek(0)
    for twin in (torch.load(file), copy.deepcopy(x)):
        assert (twin.device, twin.stride(), twin.tolist()) == (x.device, x.stride(), x.tolist())
        assert twin.data_ptr() != x.data_ptr()
    assert repr(x[0]) == "tensor([0., 3.], device='npu:1')"
    assert x.is_npu
