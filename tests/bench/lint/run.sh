#!/usr/bin/env bash
# What the rules cost, in aicpu-lint and in aicpu-cc.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

cp "$BENCH_DIR/lint/stl.aicpu" .
sed 's/__global__ __aicpu__ //' stl.aicpu >stl.cpp
cp "$BENCH_DIR/lint/kernel.asc" .
printf '%s\n' '#include "kernel.asc"' '#ifdef __DAV_C220_CUBE__' '#endif' >passes.asc
for count in 200 2000; do
    seq "$count" | sed 's/.*/__global__ __aicpu__ int k&(int *n) { return *n - &; }/' >"$count.aicpu"
    seq "$count" | sed 's/.*/extern __global__ __aicpu__ int k&(int *);\
void go&(int n) { k&<<<1, nullptr, nullptr>>>(\&n, sizeof n); }/' >"$count.asc"
done
build race "$BENCH_DIR/lint/main.c"
AICPU_CXX=g++ ./race
