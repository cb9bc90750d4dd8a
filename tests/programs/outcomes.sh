#!/usr/bin/env bash
# What kernels print, and what happens when they fail, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/outcomes

# launch KERNEL BLOCKS
launch() {
    scenario "$@"
    expect_status 0
}

# expect_task_fails KERNEL [BLOCKS]: one report names the kernel and its launch, one synchronize
# returns the error, and the stream carries on.
expect_task_fails() {
    launch "$1" "${2:-1}"
    expect_stdout_has "launch 0, synchronize 507018 then 0, ran 2"
    expect_one_error kernel
    expect_stderr_has "$1"
    expect_stderr_has "$(place main.asc " $1<<<")"
}

test_printf_takes_each_width_with_a_plain_conversion() {
    launch prints 1
    expect_stderr ""
    expect_stdout "-9223372036854775808 1099511627776 18446744073709551615 fffffffffffffffe
-8 -16 -32 200 1
0000beef 1.500000 text 0x40 100%
launch 0, synchronize 0 then 0, ran 2"
}

test_blocks_print_whole_lines() {
    AICPU_WORKERS=4 launch prints_a_line 2000
    expect_equal "$(grep -cx "one 1 line" <<<"$stdout")" 2000
}

test_a_result_other_than_zero_fails_the_task() {
    expect_task_fails returns_nonzero
    expect_stderr_has " -7"
}

test_a_failed_assert_ends_the_kernel() {
    expect_task_fails asserts
    expect_equal "$(grep -cF "[ASSERT]" <<<"$stdout"$'\n'"$stderr")" 1
    expect_stderr_has "args->value == 2"
    expect_stderr_has "$(place kernels.aicpu "args->value == 2")"
}

test_an_uncaught_exception_fails_the_task() {
    expect_task_fails throws
    expect_stderr_has "the tiling is odd"
    expect_task_fails throws_a_number
}

test_a_crash_fails_the_task() {
    expect_task_fails crashes
    expect_task_fails aborts
    expect_task_fails overflows_its_stack
}

test_a_task_whose_blocks_all_fail_is_reported_once() {
    for kernel in returns_nonzero asserts throws crashes; do
        AICPU_WORKERS=4 expect_task_fails "$kernel" 50
    done
}

test_a_refused_launch_shows_in_the_last_error() {
    for blocks in 0 -1 65536; do
        launch prints "$blocks"
        expect_stdout "launch 100000, synchronize 0 then 0, ran 2"
        expect_stderr_has "aicpu: error: launch: prints did not run"
        expect_stderr_has "the block count is $blocks"
    done
}

test_a_refused_launch_is_printed_once_for_each_place() {
    launch in_a_loop 0
    expect_equal "$(grep -c '^aicpu: error: launch: add ' <<<"$stderr")" 2
    expect_stderr_has "$(place main.asc "add<<<blocks")"
    expect_stderr_has "$(place main.asc "<< 30")"
}

tap_for_each AICPU_CXX "${back_ends[@]}"
tap_main "$@"
