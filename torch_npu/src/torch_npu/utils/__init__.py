"""Helpers for builds."""

from .._lacking import lacking_attribute

__getattr__ = lacking_attribute(__name__)
