#!/usr/bin/env bash
# What the lazy schedule costs where streams wait for each other all the time.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

build schedule "$BENCH_DIR/schedule/main.c"
./schedule
