#!/usr/bin/env bash
# Kernels for the cube unit, beside the BLAS that Matmul uses, and beside the one that it does not.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

build cube "$BENCH_DIR/cube/main.asc" -ldl
./cube
build mmad "$BENCH_DIR/cube/mmad.asc" -ldl
./mmad
