#!/usr/bin/env bash
# What ARM instructions, intrinsics and __fp16 do in kernels, with each back end. ./dev arm runs the
# same cases with the real instructions.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/arm

# build FLAG...
build() {
    quietly "${runner[@]}" "$AICPU_TEST_PREFIX/bin/aicpu-cc" -march=armv8.2-a+crc -mtune=cortex-a55 \
        -Wall -Wextra -Werror "$@" "$sources"/{kernels.aicpu,main.asc} -o program
}

test_without_optimisation() {
    build -O0
    quietly "${runner[@]}" ./program all
    expect_stdout "done"
}

test_with_optimisation_and_lto() {
    build -O2 -flto
    quietly "${runner[@]}" ./program all
    expect_stdout "done"
}

# qemu runs out of memory on the address space that the checker reserves. So there the test reads
# the assembly instead: the instructions stay, and a call precedes each data barrier.
expect_a_call_before_each_barrier() {
    echo 'void f() { asm volatile("dmb ishst"); asm volatile("isb"); }' >k.aicpu
    quietly "${runner[@]}" "$AICPU_TEST_PREFIX/bin/aicpu-cc" -O2 -S --check k.aicpu
    run grep -oP '^\t(\K(dmb|isb)\b|ldr.*\Kstore_barrier|bl.*\Kstore_barrier)' k.s
    expect_stdout $'store_barrier\ndmb\nisb'
    quietly "${runner[@]}" "$AICPU_TEST_PREFIX/bin/aicpu-cc" -O2 -S k.aicpu
    run grep -c store_barrier k.s
    expect_stdout 0
}

test_the_checker_takes_order_from_data_barriers_alone() {
    if ((${#runner[@]} > 0)); then
        expect_a_call_before_each_barrier
        return
    fi
    build -O2 --check
    quietly "${runner[@]}" ./program all
    expect_stdout "done"
    run "${runner[@]}" ./program no_barrier
    expect_status 66
    expect_one_error race
    expect_stderr_has "$(place kernels.aicpu "the racing read")"
}

tap_for_each AICPU_CXX "${back_ends[@]}"
tap_main "$@"
