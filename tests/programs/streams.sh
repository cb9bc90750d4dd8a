#!/usr/bin/env bash
# Deadlocks, schedules and the timeline, which each need a process of their own.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/streams
schedules=(eager lazy random:1)

# Cleaning up afterwards must work, and say no more.
expect_deadlock() {
    for schedule in "${schedules[@]}"; do
        AICPU_SCHEDULE=$schedule scenario "$1"
        expect_status 0
        expect_stdout 107019
        expect_one_error deadlock
    done
}

test_a_cycle_fails_with_its_chain_of_waits() {
    expect_deadlock cycle
    for text in "synchronizes the cycle" "waits for ping" "waits for pong" "records pong"; do
        expect_stderr_has "$(place main.asc "$text")"
    done
    AICPU_STRICT=1 scenario cycle
    expect_status 66
}

test_other_work_does_not_hide_a_deadlock() {
    expect_deadlock cycle_beside_a_spinning_kernel
}

test_a_value_that_nothing_writes() {
    expect_deadlock value_never_written
    expect_stderr_has "which is 1"
}

test_an_event_that_was_reset_too_early() {
    expect_deadlock early_reset
    expect_stderr_has "$(place main.asc "resets too early")), which nothing is queued to record"
}

test_a_wait_that_another_thread_may_end_only_warns() {
    local program line
    program=$(shared_program)
    mkfifo input errors
    "$program" released_by_another_thread <input >output 2>errors &
    exec 3>input 4<errors
    read -r line <&4
    expect_equal "${line:0:25}" "aicpu: warning: deadlock:"
    echo >&3
    wait $!
    expect_equal "$(<output)" 0
}

test_lazy_runs_only_what_is_waited_for() {
    AICPU_SCHEDULE=lazy scenario missing_synchronize
    expect_stdout "0 1"
}

test_right_programs_pass_under_every_schedule() {
    for schedule in "${schedules[@]}"; do
        AICPU_STRICT=1 AICPU_SCHEDULE=$schedule quietly "$(shared_program)" polls
        expect_stdout 2
        AICPU_STRICT=1 AICPU_SCHEDULE=$schedule quietly "$(shared_program)" long_queue_behind_a_wait
        expect_stdout 100000
    done
}

test_one_seed_gives_one_legal_order() {
    local program order
    program=$(shared_program)
    for seed in {1..20}; do
        order=$(AICPU_SCHEDULE=random:$seed "$program" interleaves)
        expect_equal "${order//[123]/} ${order//[abc]/}" 'abc! 123!'
        expect_equal "$(AICPU_WORKERS=4 AICPU_SCHEDULE=random:$seed "$program" interleaves)" "$order"
        echo "$order" >>orders
    done
    (($(sort -u orders | wc -l) >= 5)) || fail "the seeds give few orders"

    AICPU_SCHEDULE=random scenario interleaves
    expect_equal "$(env "$(grep -o 'AICPU_SCHEDULE=[^ ]*' <<<"$stderr")" "$program" interleaves)" "$stdout"
}

test_a_bad_setting_is_named() {
    AICPU_SCHEDULE=random:x scenario polls
    expect_failure
    expect_stderr_has 'AICPU_SCHEDULE is "random:x"'
    AICPU_TRACE=nowhere/trace.json scenario polls
    expect_failure
    expect_stderr_has "No such file"
}

# expect_trace EXPRESSION: a jq expression that must hold for the list of events.
expect_trace() {
    jq -e ".traceEvents | $1" trace.json >/dev/null || fail "the trace does not meet: $1"
}

test_the_timeline_has_lanes_kernels_and_arrows() {
    AICPU_TRACE=trace.json scenario interleaves
    expect_trace '[.[] | select(.name == "thread_name") | .args.name[:6]] | sort
        | . - ["AI CPU"] == ["host t", "stream", "stream"] and .[0] == "AI CPU"'
    expect_trace "[.[] | select(.cat == \"kernel\" and .name == \"says\")
        | .args.at | select(endswith(\"$(place main.asc "says a letter")\"))] | length == 7"
    expect_trace '[.[] | select(.id)] | group_by(.id) | map(sort_by(.ts) | map(.ph) | add) | unique == ["sf"]'
    expect_trace '[.[] | select(.cat == "wait") | .tid] | unique | length == 2'
}

test_the_timeline_survives_a_failure_and_any_name() {
    AICPU_TRACE=trace.json scenario fails_and_is_killed
    expect_trace 'map(select(.cat == "kernel") | .args.at) == ["quote\" and ??.asc:1000"]'
    expect_trace 'any(.name == "failure")'
}

test_a_parent_leaves_the_timeline_to_its_child() {
    AICPU_TRACE=trace.json scenario interleaves in-a-child
    expect_trace 'map(select(.cat == "kernel" and .name == "says")) | length == 7'
}

test_a_second_process_does_not_spoil_the_timeline() {
    printf '%q ' "${runner[@]}" "$(shared_program)" fails_and_is_killed >other.sh
    AICPU_TRACE=trace.json scenario starts_another
    expect_stderr_has "another process writes to its file; put %p in AICPU_TRACE"
    expect_trace 'map(select(.cat == "kernel") | .name) | length == 7 and unique == ["says"]'
}

tap_main "$@"
