"""Helpers for builds."""

from .._lacking import lacking_attribute
from ..npu.utils import get_cann_version

__all__ = ["get_cann_version"]
__getattr__ = lacking_attribute(__name__)
