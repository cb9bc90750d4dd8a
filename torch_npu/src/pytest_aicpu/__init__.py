"""The pytest plug-in behind `pytest --aicpu-check`.

pytest loads it in every run, so it imports PyTorch only when it is given that option.
"""

import pytest

from .checker import Checker, CheckError, CheckWarning, set_environment
from .plugin import CheckPlugin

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
    if config.getoption("aicpu_check"):
        set_environment()
        config.pluginmanager.register(CheckPlugin(config, Checker()))
