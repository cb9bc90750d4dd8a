#!/usr/bin/env bash
# The cost of one launch, beside other ways to run a job on another thread.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

build launch "$BENCH_DIR"/launch/*.{c,cpp,aicpu,asc} -ltbb -lOpenCL
"$AICPU_TEST_PREFIX/share/aicpu/cann/toolkit/toolchain/hcc/bin/aarch64-target-linux-gnu-g++" \
    -O2 -shared -fPIC "$BENCH_DIR/launch/library/job.cpp" -o libjob.so
cp "$BENCH_DIR/launch/library/libjob.json" .
if (($(nproc) > 1)); then
    ./launch
else
    echo "Only the pinned figure can be measured: a ring that spins needs two CPUs."
fi
./launch pinned
