"""Loads aicpu's script into gdb. Running this again does no harm.

It is installed as DATA/gdb/auto-load/aicpu.py. gdb finds it through a link beside libaicpu, and
also judges that link by its target. So with the prefix /usr, gdb trusts it without being told.
"""


def _load_aicpu(path: str) -> None:
    # gdb runs all scripts in one namespace, so this one imports nothing into it.
    import sys
    from pathlib import Path

    sys.path.insert(0, str(Path(path).resolve().parents[2] / "aicpu/gdb"))
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        import aicpu_gdb
    finally:
        sys.dont_write_bytecode = before
        del sys.path[0]
    aicpu_gdb.connect()


_load_aicpu(__file__)
