#!/usr/bin/env bash
# CPU time at rest; memory, allocations and system calls over ten million launches.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

# count_system_calls ARGUMENT
count_system_calls() {
    strace --follow-forks --summary-only --summary-columns=calls,name --output=calls ./steady "$1"
    awk '$2 == "total" { print $1 }' calls
}

build steady "$BENCH_DIR"/steady/*.c "$BENCH_DIR"/launch/product.{aicpu,asc}
./steady
printf '  %-52s %10d\n' "system calls, under strace" \
    $(($(count_system_calls launches) - $(count_system_calls nothing)))
