#!/usr/bin/env bash
# What --check costs an AI Core kernel, in time and in memory.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

build plain "$BENCH_DIR/pipes/main.asc"
build checked --check "$BENCH_DIR/pipes/main.asc"
build compare "$BENCH_DIR/pipes/compare.c"

for kernel in vector cube; do
    for _ in {1..11}; do
        ./plain "$kernel"
        ./checked "$kernel"
    done | ./compare "The checker, on a tiled $kernel kernel"
done
./checked memory
