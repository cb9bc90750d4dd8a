#!/usr/bin/env bash
# A vector kernel, beside the loop that it stands for.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

build cores "$BENCH_DIR/cores/main.asc"
./cores
