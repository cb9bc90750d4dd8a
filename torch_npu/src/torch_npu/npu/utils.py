"""Versions."""

from .._backend import ops


def get_cann_version(module: str = "CANN") -> str:
    """Returns the version that aicpu follows, of "CANN", "RUNTIME" or "DRIVER"."""
    return str(ops.package_version("runtime" if module == "CANN" else module.lower()))
