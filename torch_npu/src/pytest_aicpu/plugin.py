"""Gives each report to the test, or the collected file, during which it has appeared.

The reports are taken at the end of each phase of a test, while pytest still captures the output.
They are judged later, when pytest makes its own report of the phase, because only then is it known
whether the test has failed, was skipped or is expected to fail.
"""

import contextlib
import linecache
import re
import sys
import warnings
from collections.abc import Generator, Iterator

import pytest

from .checker import Checker, CheckError, CheckWarning, Report

_PYTHON_PLACE = re.compile(r"(?:\bat|\bcalled from|,) (/[^:\n]+\.py):(\d+)")


def _python_places(report: Report) -> list[tuple[str, int]]:
    found = _PYTHON_PLACE.findall(report.text)
    return list(dict.fromkeys((file, int(line)) for file, line in found))


def _without_repeats(
    sections: list[tuple[str, str]], reports: list[Report]
) -> list[tuple[str, str]]:
    """The runtime has also printed the reports, so they are in the captured output."""
    kept = []
    for title, text in sections:
        for report in reports if title.startswith("Captured stderr") else ():
            text = text.replace(f"{report}\n", "")
        if text:
            kept.append((title, text))
    return kept


class CheckPlugin:
    def __init__(self, config: pytest.Config, checker: Checker) -> None:
        self._checker = checker
        self._folder = f" {config.invocation_params.dir}/"
        timeout = config.getini("aicpu_check_timeout")
        if not re.fullmatch(r"\d+(\.\d*)?", str(timeout)):
            raise pytest.UsageError(f"aicpu_check_timeout is {timeout!r}; give a number of seconds")
        self._timeout = float(timeout)
        self._errors: list[Report] = []  # those that have not been judged yet
        self._shown: list[Report] = []  # all reports of the current test

    def _describe(self, reports: list[Report]) -> str:
        """Adds the source of each Python line, and shortens the paths."""
        texts = []
        for report in reports:
            lines = [str(report)]
            for file, line in sorted(_python_places(report)):
                lines.append(f"  > {file}:{line}: {linecache.getline(file, line).strip()}")
            texts.append("\n".join(lines))
        return "\n\n".join(texts).replace(self._folder, " ")

    def _take(self, node: pytest.Item | pytest.Collector) -> None:
        for report in self._checker.take_reports(self._timeout):
            self._shown.append(report)
            if report.fails_test or not self._warn(report, node):
                self._errors.append(report)

    def _warn(self, report: Report, node: pytest.Item | pytest.Collector) -> bool:
        """Returns False if a filter turns the warning into an error."""
        file = str(node.path)
        line = max((line for found, line in _python_places(report) if found == file), default=0)
        text = str(report).replace(self._folder, " ")
        try:
            warnings.warn_explicit(text, CheckWarning, file, line)
        except CheckWarning:
            return False
        return True

    @contextlib.contextmanager
    def _phase(self, item: pytest.Item) -> Iterator[None]:
        from torch.autograd import grad_mode

        try:
            # Autograd's own threads would have no Python line.
            with grad_mode.set_multithreading_enabled(False):
                yield
        finally:
            if not isinstance(sys.exc_info()[1], KeyboardInterrupt):
                self._take(item)

    def pytest_report_header(self) -> str:
        return "aicpu: the checker is on"

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        result = yield
        self._take(collector)
        errors, self._errors = self._errors, []
        if errors and result.failed:
            result.sections.append(("aicpu", self._describe(errors)))
        elif errors:
            result.outcome, result.longrepr = "failed", self._describe(errors)
        return result

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None, None, None]:
        self._shown = []
        with self._phase(item):
            return (yield)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        with self._phase(item):
            return (yield)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_teardown(self, item: pytest.Item) -> Generator[None, None, None]:
        with self._phase(item):
            return (yield)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        errors, self._errors = self._errors, []
        text = self._describe(errors)
        error = CheckError(text)
        if errors and call.excinfo is None:
            call.excinfo = pytest.CallInfo.from_call(lambda: _raise(error), call.when).excinfo
        result = yield
        result.sections = _without_repeats(result.sections, self._shown)
        if not errors:
            return result

        if result.skipped and hasattr(result, "wasxfail"):
            # This bypasses the filters, under which the warning could be lost, or be raised here.
            warnings.showwarning(CheckWarning(text), CheckWarning, str(item.path), 0)
        elif result.failed and call.excinfo and call.excinfo.value is not error:
            result.sections.insert(0, ("aicpu", text))
        else:
            result.outcome, result.longrepr = "failed", text
        return result


def _raise(error: CheckError) -> None:
    raise error
