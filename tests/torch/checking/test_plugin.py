"""How `pytest --aicpu-check` ends the tests of suites/outcomes.py, and whole runs."""

import shutil
from pathlib import Path

import pytest

RACE = "aicpu: error: race: "


@pytest.fixture(scope="module")
def outcomes(run_pytest):
    """Under the lazy schedule, the work that a test leaves queued has not even started."""
    return run_pytest("--aicpu-check", "outcomes.py", AICPU_SCHEDULE="lazy")


@pytest.mark.parametrize(
    ("name", "end", "texts"),
    [
        ("race[0]", "call failed", [RACE, "kept.append(race())"]),
        ("race[1]", "call failed", [RACE]),
        ("setup", "setup failed", [RACE]),
        ("race_with_teardown", "teardown failed", [RACE]),
        ("race_and_assertion", "call failed", [RACE, "AssertionError: its own failure"]),
        ("race_and_skip", "call failed", [RACE]),
        ("xfail_for_another_reason", "call failed", [RACE]),
        ("warning_as_error", "call failed", ["aicpu: warning: broken-rule: DataCopy"]),
        ("unseen_kernel_failure", "call failed", ["aicpu: error: kernel: inspect failed"]),
        ("unittest_race", "call failed", [RACE]),
        ("unittest_race_and_assertion", "call failed", [RACE, "AssertionError: its own failure"]),
        ("unittest_race_and_skip", "call failed", [RACE]),
    ],
)
def test_a_report_fails_its_test_and_is_shown_once(outcomes, name, end, texts):
    test = outcomes.tests[f"test_{name}"]
    assert test["ends"] == [end]
    assert test["text"].count(texts[0]) == 1
    assert all(text in test["text"] for text in texts)


def test_an_output_that_the_kernel_has_left_out_does_not_pass_for_zeros(outcomes):
    test = outcomes.tests["test_unwritten_zeros"]
    assert test["ends"] == ["call failed"]
    assert "difference: nan at index (64,)" in test["text"]


@pytest.mark.parametrize("name", ["clean", "seen_kernel_failure"])
def test_other_tests_pass(outcomes, name):
    assert outcomes.tests[f"test_{name}"] == {"ends": [], "text": "", "warnings": []}


@pytest.mark.parametrize(
    ("name", "ends", "text"),
    [
        ("warning[0]", [], "aicpu: warning: broken-rule: DataCopy"),
        ("warning[1]", [], "aicpu: warning: broken-rule: DataCopy"),
        ("xfail", ["call xfailed"], RACE),
    ],
)
def test_warnings(outcomes, name, ends, text):
    test = outcomes.tests[f"test_{name}"]
    assert test["ends"] == ends
    assert test["warnings"]
    assert all(each.startswith(f"CheckWarning: {text}") for each in test["warnings"])


def test_the_exit_status_is_that_of_pytest(outcomes, run_pytest):
    assert outcomes.returncode == pytest.ExitCode.TESTS_FAILED
    names = ["outcomes.py::test_xfail", "outcomes.py::test_warning"]
    assert run_pytest("--aicpu-check", *names).returncode == pytest.ExitCode.OK


def test_reports_before_the_tests_are_errors_of_collection(outcomes, run_pytest):
    result = run_pytest("--aicpu-check", "at_import.py")
    assert result.returncode == pytest.ExitCode.INTERRUPTED
    assert RACE in result.stdout.partition("ERROR collecting at_import.py")[2]

    folder = run_pytest.folder / "with a conftest"
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("suites") / "at_import.py", folder / "conftest.py")
    result = run_pytest("--aicpu-check", "--confcutdir", folder, folder)
    assert result.returncode == pytest.ExitCode.INTERRUPTED
    assert RACE in result.stdout.partition("ERROR collecting")[2]


def test_without_the_option_nothing_is_checked_and_a_plain_build_is_then_named(run_pytest):
    result = run_pytest("outcomes.py::test_race", library="plain.so")
    assert result.returncode == pytest.ExitCode.OK
    assert "aicpu: " not in result.stdout + result.stderr

    result = run_pytest("--aicpu-check", "outcomes.py::test_clean", library="plain.so")
    assert result.returncode == pytest.ExitCode.TESTS_FAILED
    assert "plain.so was not built with --check" in result.tests["test_clean"]["text"]


def test_the_plug_in_imports_no_pytorch_and_changes_no_variable(run_python):
    result = run_python("""
        import os, sys, pytest
        pytest.main(["-p", "no:cacheprovider", "--noconftest"])
        assert "pytest_aicpu" in sys.modules and "torch" not in sys.modules
        assert not {"AICPU_CHECK", "AICPU_CC_FLAGS", "AICPU_FILL"} & os.environ.keys()
    """)
    assert result.returncode == 0, result.stderr


def test_an_old_pluggy_stops_only_a_run_with_the_option(run_python):
    result = run_python("""
        import pluggy, pytest, sys
        pluggy.__version__ = "1.0.0"
        options = ["-p", "no:cacheprovider", "--noconftest"]
        assert pytest.main(options) == pytest.ExitCode.NO_TESTS_COLLECTED
        assert pytest.main([*options, "--aicpu-check"]) == pytest.ExitCode.USAGE_ERROR
        assert "pytest_aicpu.plugin" not in sys.modules
    """)
    assert result.returncode == 0, result.stderr
    assert "finds 1.0.0; run pip install --upgrade pytest pluggy" in result.stderr


def test_it_refuses_to_start_too_late(run_python):
    result = run_python("""
        import pytest, torch
        torch.ones(1).npu()
        raise SystemExit(pytest.main(["--aicpu-check", "--noconftest", "-W", "error"]))
    """)
    assert result.returncode == pytest.ExitCode.USAGE_ERROR
    assert "--aicpu-check comes too late" in result.stderr
