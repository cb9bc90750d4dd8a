"""Tensor formats. Every tensor is stored plainly, and the vendor's private formats are refused."""

import enum
from collections.abc import Sequence

import torch


class Format(enum.IntEnum):
    """The values of aclFormat that programs ask for."""

    NCHW = 0
    ND = 2
    NC1HWC0 = 3
    FRACTAL_Z = 4
    FRACTAL_NZ = 29


def _need_plain(acl_format: int) -> None:
    if acl_format not in (Format.ND, Format.NCHW):
        raise NotImplementedError(
            f"aicpu's torch_npu lacks the tensor format {acl_format!r}; it has only ND and NCHW"
        )


def get_npu_format(tensor: torch.Tensor) -> Format:
    if tensor.device.type != "npu":
        raise RuntimeError(f"expected a tensor on an NPU, but got one on {tensor.device}")
    return Format.ND


def npu_format_cast(tensor: torch.Tensor, acl_format: int) -> torch.Tensor:
    get_npu_format(tensor)
    _need_plain(acl_format)
    return tensor


def empty_with_format(
    size: Sequence[int],
    *,
    dtype: torch.dtype | None = None,
    device: torch.device | str = "npu",
    acl_format: int = Format.ND,
) -> torch.Tensor:
    _need_plain(acl_format)
    return torch.empty(size, dtype=dtype, device=device)
