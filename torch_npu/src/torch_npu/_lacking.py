"""Errors that name what the stand-in lacks."""

import importlib.abc
from collections.abc import Callable
from typing import NoReturn


def _message(name: str) -> str:
    is_operator = name.rpartition(".")[2].lstrip("_").startswith("npu_")
    reason = "; it has none of the vendor's own operators" if is_operator else ""
    return f"aicpu's stand-in for torch_npu lacks {name}{reason}"


def lacking_attribute(module: str) -> Callable[[str], NoReturn]:
    """Returns a `__getattr__` for a module. It raises AttributeError, so `hasattr` still works."""

    def refuse(name: str) -> NoReturn:
        raise AttributeError(_message(f"{module}.{name}"))

    return refuse


class LackingModules(importlib.abc.MetaPathFinder):
    """Comes last among Python's finders, so it is asked only for what no other has found."""

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> None:
        if fullname.startswith(("torch_npu.", "torch.npu.")):
            # With a name, `from torch_npu import x` would replace this error with its own.
            raise ModuleNotFoundError(_message(fullname))
