"""aicpu's script for gdb. docs/gdb.md describes what it does.

Importing this package registers its printers, functions and commands, once for each gdb session.
"""

from . import printers, stops, threads
from .stops import connect

__all__ = ["connect"]

printers.register()
threads.register()
stops.register()
