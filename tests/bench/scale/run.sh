#!/usr/bin/env bash
# Many streams, events between streams, graphs, and work in parallel.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

build scale -I"$BENCH_DIR/launch" "$BENCH_DIR"/scale/*.{aicpu,asc} "$BENCH_DIR"/launch/product.aicpu
./scale
