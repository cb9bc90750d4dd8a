#!/usr/bin/env bash
# What the process does about faults, forks and exits, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/faults

test_a_report_has_the_kernels_own_line() {
    scenario crash
    expect_status 0
    expect_stdout $'before the crash\n507018'
    expect_stderr_has "$(place kernels.aicpu "crashes in an inlined header")"
    expect_stderr_has "$(place main.asc "LAUNCH(crashes)") on stream 0"
    scenario abort_
    expect_stderr_has "$(place kernels.aicpu "aborts in the C library")"
    scenario ignored_failure
    expect_stderr_has "$(place kernels.aicpu "returns_one")"
}

# It is SIGILL on x86-64, and SIGTRAP on AArch64.
test_a_trap_fails_the_task() {
    scenario trap
    expect_status 0
    expect_stdout 507018
    expect_stderr_has "$(place kernels.aicpu "traps here")"
}

test_pthread_exit_fails_the_task() {
    scenario thread_exit
    expect_stdout $'507018\n0'
    expect_one_error kernel
    expect_stderr_has "it ended its thread"
}

test_a_kernel_that_lives_in_malloc_is_timed_out_safely() {
    scenario overrun
    expect_stdout $'507017\n507017\n507017'
    expect_stderr_has "$(place kernels.aicpu "allocates for ever")"
}

test_a_stack_that_overflows_in_malloc_leaves_it_usable() {
    scenario overflow
    expect_equal "$(grep -c 507018 <<<"$stdout") $(grep -c 'stack overflow' <<<"$stderr")" "5 5"
}

test_a_failed_initialiser_runs_again() {
    scenario failed_initialiser
    expect_stdout_has $'507018\n0'
}

test_a_host_crash_stays_a_crash() {
    ulimit -c 0
    scenario host_crash
    expect_status 139
    expect_stdout 0
    expect_stderr_lacks "aicpu:"
}

test_strict_runs_fail_for_ignored_errors() {
    scenario ignored_failure
    expect_status 0
    AICPU_STRICT=1 scenario ignored_failure
    expect_status 66
    AICPU_STRICT=1 scenario ignored_misuse
    expect_status 66
    expect_stderr_has "aicpu: error: misuse: aclrtFree failed"
    expect_stderr_has "$(place main.asc "aclrtFree(nullptr)")"
    AICPU_STRICT=1 quiet_scenario expected_results
}

test_a_process_exits_cleanly_from_anywhere() {
    quiet_scenario exit_with_work
    quiet_scenario calls_in_destructor
    expect_stdout 0
    scenario exit_from_kernel
    expect_status 3
}

test_calls_fail_in_a_forked_child() {
    scenario fork_
    expect_stdout $'child 207000 207000\n0'
    expect_one_error fork
}

tap_for_each AICPU_CXX "${back_ends[@]}"
tap_main "$@"
