"""Errors that name what the stand-in lacks."""

from collections.abc import Callable
from typing import NoReturn


def lacking_attribute(module: str) -> Callable[[str], NoReturn]:
    """Returns a `__getattr__` for a module. It raises AttributeError, so `hasattr` still works."""

    def refuse(name: str) -> NoReturn:
        message = f"aicpu's stand-in for torch_npu lacks {module}.{name}"
        if name.lstrip("_").startswith("npu_"):
            message += "; it has none of the vendor's own operators"
        raise AttributeError(message)

    return refuse
