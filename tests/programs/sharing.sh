#!/usr/bin/env bash
# How the launches of several streams share the AI Cores, the host's threads and the model's locks.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/cores

shared_program() {
    local program=$TAP_SCRIPT_DIR/sharing
    [[ -x $program ]] || aicpu-cc -pthread "$sources/sharing.asc" -o "$program"
    echo "$program"
}

test_barriers_on_many_streams_take_few_threads() {
    AICPU_WORKERS=2 quiet_scenario many_streams
}

test_a_launch_runs_on_the_cores_that_are_free() {
    quiet_scenario rounds_on_the_free_cores
    quiet_scenario other_kind_of_core
}

test_a_launch_that_the_device_would_never_start_runs_with_a_warning() {
    scenario no_free_core
    expect_status 0
    expect_stderr_has "aicpu: warning: launch: publish needs a vector core"
    expect_stderr_has "$(place sharing.asc "finds no core")"
}

test_an_aborted_launch_gives_its_cores_back() {
    scenario abort_gives_cores_back
    expect_status 0
    expect_stderr_lacks "publish needs"
}

test_a_resource_limit_bounds_the_cores_of_a_launch() {
    quiet_scenario limit_bounds_the_cores
    scenario barrier_past_the_limit
    expect_status 0
    expect_one_error kernel
    expect_stderr_has "there are 5 and a resource limit allows 4"
    scenario poll_past_the_limit
    expect_status 0
    expect_stderr_has "a resource limit lets only 2 of its 3 blocks run"
}

test_a_thread_that_cannot_be_made_fails_the_task() {
    AICPU_WORKERS=2 scenario no_more_threads
    expect_status 0
    expect_one_error kernel
    expect_stderr_has "no thread can be started"
}

test_an_atomic_copy_that_faults_leaves_no_lock_held() {
    scenario atomic_after_a_fault
    expect_status 0
    expect_one_error kernel
}

tap_main "$@"
