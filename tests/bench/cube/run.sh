#!/usr/bin/env bash
# Kernels for the cube unit, beside the BLAS that Matmul can use, and beside one that it does not.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

build cube "$BENCH_DIR/cube/main.asc" -ldl
./cube
# OpenBLAS is an easy peer if it uses the kernels of an older CPU, by mistake or by a setting.
if grep -qw avx512dq /proc/cpuinfo; then
    OPENBLAS_CORETYPE=SkylakeX ./cube
fi
build mmad "$BENCH_DIR/cube/mmad.asc" -ldl
./mmad
