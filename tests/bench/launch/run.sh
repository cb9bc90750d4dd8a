#!/usr/bin/env bash
# The cost of one launch, beside other ways to run a job on another thread.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

build launch "$BENCH_DIR"/launch/*.{c,cpp,aicpu,asc} -ltbb -lOpenCL
if (($(nproc) > 1)); then
    ./launch
else
    echo "Only the pinned figure can be measured: a ring that spins needs two CPUs."
fi
./launch pinned
