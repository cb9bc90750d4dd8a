"""A file for test_plugin.py, which races while pytest collects it."""

import torch
from kernels import race

tensors = race()
torch.npu.synchronize()


def test_nothing():
    pass
