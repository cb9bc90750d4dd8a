#!/usr/bin/env bash
# The checker's cost beside ThreadSanitizer's, and its agreement with an oracle.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

sources=("$BENCH_DIR"/check/*.{aicpu,asc})
build plain "${sources[@]}"
build checked --check "${sources[@]}"
build sanitized -fsanitize=thread "${sources[@]}"
build compare "$BENCH_DIR/check/compare.c"

for job in branchy streaming; do
    for _ in {1..11}; do
        ./plain "$job"
        ./checked "$job"
        setarch -R ./sanitized "$job"
    done | ./compare "The checker, on a $job kernel"
done

printf '\nThe checker'\''s memory\n'
./checked memory | awk '{ printf "  %-52s %10.2f  target <= 5\n", "resident / device bytes touched", $1 }'
./checked launches | awk '{ printf "  %-52s %10d KiB\n", "growth over a million launches", $1 }'

printf '\nRandom programs, against the oracle\n  '
aicpu-cc --check -O1 "$AICPU_TEST_SOURCE/tests/programs/sources/check/oracle.c" -o oracle
./oracle 1 5000
