#!/usr/bin/env bash
# The cost of an operator's ParallelFor, beside oneTBB's parallel_for.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

build parallel "$BENCH_DIR"/parallel/main.cpp -ltbb
./parallel
