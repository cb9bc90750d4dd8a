#!/usr/bin/env bash
# Matmul kernels, beside the BLAS that they use, and beside the one that they do not.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

build cube "$BENCH_DIR/cube/main.asc" -ldl
./cube
