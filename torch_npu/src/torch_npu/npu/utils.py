"""Versions."""

from .._backend import ops
from .._lacking import lacking_attribute

__getattr__ = lacking_attribute("torch.npu.utils")


def get_cann_version(module: str = "CANN") -> str:
    """Returns the version that aicpu follows, of "CANN", "RUNTIME" or "DRIVER"."""
    return str(ops.package_version("runtime" if module == "CANN" else module.lower()))
