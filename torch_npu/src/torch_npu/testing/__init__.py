"""Helpers for tests."""

from .._lacking import lacking_attribute
from . import testcase

__all__ = ["testcase"]
__getattr__ = lacking_attribute(__name__)
