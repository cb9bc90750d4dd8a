"""These tests run the files in suites/ with a pytest of their own, and look at what it says."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

SUITES = Path(__file__).with_name("suites")


@pytest.fixture(scope="session")
def run_pytest(tmp_path_factory):
    """Runs pytest in suites/. The result also has `tests`, the records of suites/recorder.py.

    The kernels are compiled during the first run that names a library.
    """
    folder = tmp_path_factory.mktemp("suites")

    def run(*arguments, library="checked.so", **variables):
        record = folder / "record.json"
        record.write_text("{}")
        variables |= {"KERNEL_LIBRARY": str(folder / library), "RECORD": str(record)}
        options = ["-p", "recorder", "-p", "no:cacheprovider", "--confcutdir", "."]
        result = subprocess.run(
            [sys.executable, "-m", "pytest", *options, *arguments],
            env=os.environ | variables,
            cwd=SUITES,
            capture_output=True,
            text=True,
            timeout=600,
        )
        print(result.stdout, result.stderr)
        result.tests = json.loads(record.read_text())
        return result

    run.folder = folder
    return run
