"""`./dev torch` runs these tests, with the package on PYTHONPATH and aicpu-cc on PATH."""

import ctypes
import os
import subprocess
import sys
import textwrap

import pytest

# The runtime reads this when it is first used.
os.environ["AICPU_DEVICES"] = "2"


@pytest.fixture
def run_python(tmp_path):
    """Runs a program in a new Python, with more environment variables, and returns the result."""

    def run(program, **variables):
        path = tmp_path / "program.py"
        path.write_text(textwrap.dedent(program))
        return subprocess.run(
            [sys.executable, path],
            env=os.environ | variables,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=300,
        )

    return run


@pytest.fixture
def hold():
    """Holds a stream, so that none of its tasks runs, and returns the function that releases it."""
    runtime = ctypes.CDLL("libaicpu.so.1")
    held = []

    def release():
        while held:
            assert runtime.aicpu_stream_release(held.pop()) == 0

    def hold_stream(stream):
        assert runtime.aicpu_stream_hold(stream) == 0
        held.append(stream)
        return release

    yield hold_stream
    release()
