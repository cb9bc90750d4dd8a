"""Mixed precision."""

import functools

import torch

from .._lacking import lacking_attribute

autocast = functools.partial(torch.autocast, "npu")
GradScaler = functools.partial(torch.GradScaler, "npu")
__getattr__ = lacking_attribute("torch.npu.amp")


def get_amp_supported_dtype() -> list[torch.dtype]:
    return [torch.float16, torch.bfloat16]


def is_bf16_supported() -> bool:
    return True
