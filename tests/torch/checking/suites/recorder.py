"""A plug-in that saves how each phase of each test has ended, in the file that RECORD names."""

import json
import os
from pathlib import Path

records = {}


def record_of(nodeid):
    return records.setdefault(nodeid.split("::")[-1], {"ends": [], "text": "", "warnings": []})


def pytest_runtest_logreport(report):
    record = record_of(report.nodeid)
    if not report.passed:
        outcome = "xfailed" if hasattr(report, "wasxfail") else report.outcome
        record["ends"].append(f"{report.when} {outcome}")
        record["text"] += "\n".join([report.longreprtext, *(text for _, text in report.sections)])


def pytest_warning_recorded(warning_message, nodeid):
    text = f"{warning_message.category.__name__}: {warning_message.message}"
    record_of(nodeid)["warnings"].append(text)


def pytest_unconfigure():
    Path(os.environ["RECORD"]).write_text(json.dumps(records))
