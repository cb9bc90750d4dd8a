"""The pytest plug-in behind `pytest --aicpu-check`.

pytest loads it in every run, so it imports PyTorch only when it is given that option. For the
same reason, this file must load in an old pytest too.
"""

from __future__ import annotations

import pluggy
import pytest
from packaging.version import Version

from .checker import Checker, CheckError, CheckWarning, set_environment

__all__ = ["CheckError", "CheckWarning"]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("aicpu").addoption(
        "--aicpu-check",
        action="store_true",
        help="run aicpu's checker, and fail each test during which it reports an error",
    )
    parser.addini(
        "aicpu_check_timeout",
        "the seconds for which --aicpu-check waits for the work that a test has left queued",
        default="60",
    )


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """A conftest.py may already use the device, or compile an extension."""
    if early_config.known_args_namespace.aicpu_check:
        set_environment()


def pytest_configure(config: pytest.Config) -> None:
    if not config.getoption("aicpu_check"):
        return
    if Version(pluggy.__version__) < Version("1.2"):
        raise pytest.UsageError(
            f"--aicpu-check needs pluggy 1.2 or later, but finds {pluggy.__version__}; "
            "run pip install --upgrade pytest pluggy"
        )
    from .plugin import CheckPlugin

    set_environment()
    config.pluginmanager.register(CheckPlugin(config, Checker()))
