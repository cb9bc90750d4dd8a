#!/usr/bin/env bash
# aicpu/reports.h: a host that takes the reports, and supplies its own lines and cures.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/reports

checked() {
    AICPU_CC_FLAGS=--check scenario "$1"
}

# Prints only the kind and the severity of each report, and where each batch ends.
outline() {
    grep -oE '^([a-z-]+ (error|warning)|taken)' <<<"$stdout" | paste -sd,
}

test_each_batch_has_each_bug_once_and_taken_errors_leave_the_status() {
    for schedule in eager lazy; do
        AICPU_SCHEDULE=$schedule checked twice
        expect_status 0
        expect_stdout_has "checking: 1"
        expect_equal "$(outline)" "race error,taken,race error,taken,taken"
    done
}

test_taking_gives_no_order() {
    checked across_a_take
    expect_equal "$(outline)" "taken,race error,taken"
}

test_an_error_that_is_not_taken_fails_the_program() {
    for name in untaken too_late; do
        checked $name
        expect_status 66
    done
}

test_only_a_failure_that_the_program_has_not_seen_is_passed() {
    checked failures
    expect_status 0
    expect_equal "$(outline)" "taken,kernel error,taken"
    expect_stdout_has "fail failed: it returned 3"
}

test_work_that_cannot_end_does_not_hang_the_host() {
    checked endless_work
    expect_status 0
    expect_equal "$(outline)" taken,taken
}

test_reports_have_the_lines_and_the_words_of_the_host() {
    AICPU_CHECK_REPORT=report.json checked lines
    expect_status 0
    expect_equal "$(outline)" "uninitialized-read error,race error,taken,race error,taken"
    expect_stdout_has "cure: use zeros at script.py:1"
    expect_stdout_has "$(place kernels.aicpu "// fills")
    launched at script.py:3 on stream 1
    called from main.py:9
    the launch itself is at $sources/$(place main.asc "// launches")
  aclrtMemsetAsync writes 64 bytes at script.py:4, on stream 2
  at offset 0 of 64 bytes of device memory, allocated at script.py:1
  cure: wait at script.py:4 for script.py:3, for \$3"
    expect_stdout_has "launched at $sources/$(place main.asc "// launches") on stream 2"
    grep -A2 '"submitted_at"' report.json | grep '"file": "script.py"'
}

test_a_kernel_that_was_built_without_check_is_named() {
    quietly aicpu-cc "$sources"/{kernels.aicpu,main.asc} -o plain
    AICPU_CHECK=1 run ./plain twice
    expect_equal "$(outline)" "check warning,taken,check warning,taken,taken"
    expect_stdout_has "./plain was not built with --check"
    quietly ./plain twice
    expect_stdout_has "checking: 0"
}

tap_main "$@"
