#!/usr/bin/env bash
# The recipes of docs/debugging.md, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/debugging
# 3001, and then 3002 to 3061, with 1 more from each of 20 callbacks.
right_sum=$((3001 + (3002 + 3061) * 30 + 20))

build() {
    quietly aicpu-cc -w "$@" "$sources"/{kernels.aicpu,main.asc} -o demo
}

# Older sanitizers cannot place their shadow memory among widely randomised addresses.
sanitized() {
    if setarch -R true; then run setarch -R ./demo "$1"; else run ./demo "$1"; fi
}

test_gdb_stops_on_a_kernels_line() {
    build -g
    local line
    line=$(place kernels.aicpu "touches a cell")
    run gdb -nx -batch -ex "break $line" -ex run -ex 'print *args' --args ./demo once
    [[ $stderr != *"ptrace"* ]] || skip "this machine forbids tracing"
    expect_stdout_has "increment (args=0x"
    expect_stdout_has "args->cells[i]++;"
    expect_stdout_has "count = 3}"
}

test_gcov_counts_kernel_lines() {
    [[ $AICPU_CXX == g++ ]] || skip "clang's notes take llvm-cov"
    build --coverage
    quietly ./demo once
    run gcov --stdout ./*kernels*.gcda
    grep -E '^ +3: +[0-9]+: .*touches a cell' <<<"$stdout"
}

test_asan_reports_an_overrun_of_device_memory() {
    build -g -fsanitize=address
    sanitized right
    expect_status 0
    expect_stdout "$right_sum"
    expect_stderr ""
    sanitized overrun
    expect_failure
    expect_stderr_has "ERROR: AddressSanitizer"
    expect_stderr_has "READ of size 4"
    [[ $AICPU_CXX != g++ ]] || expect_stderr_has "$(place kernels.aicpu "touches a cell")"
}

test_tsan_sees_the_order_of_streams() {
    build -g -O1 -fsanitize=thread
    for workers in 1 4; do
        AICPU_WORKERS=$workers sanitized right
        expect_status 0
        expect_stdout "$right_sum"
        expect_stderr ""
    done
    sanitized race
    expect_stderr_has "ThreadSanitizer: data race"
}

test_valgrind_is_clean() {
    build -gdwarf-4
    quietly valgrind -q --leak-check=full --error-exitcode=1 ./demo right
    expect_stdout "$right_sum"
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
