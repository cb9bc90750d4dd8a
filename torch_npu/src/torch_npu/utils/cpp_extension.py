"""Builds an extension with setuptools."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from setuptools import Extension
from torch.utils.cpp_extension import CppExtension

from .. import _built_for
from .._backend import PACKAGE


def NpuExtension(name: str, sources: Sequence[str], *args: Any, **kwargs: Any) -> Extension:
    """As PyTorch's CppExtension, with the headers and libraries of this package and of aicpu."""
    cann = Path(_built_for.CANN)
    additions: dict[str, list[Path | str]] = {
        "include_dirs": [PACKAGE / "include", cann / "include"],
        "library_dirs": [PACKAGE / "lib", cann / "lib64"],
        "libraries": ["torch_npu", "ascendcl"],
    }
    for option, values in additions.items():
        kwargs[option] = [*(kwargs.get(option) or []), *map(str, values)]
    return CppExtension(name, sources, *args, **kwargs)
