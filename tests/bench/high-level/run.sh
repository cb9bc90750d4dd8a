#!/usr/bin/env bash
# Tiled kernels made of high-level calls, beside plain loops that are built for this very CPU.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

# As in the benchmark `vector`, which explains these flags.
flags=(-O3 -march=native -ffast-math)
[[ $(uname -m) != x86_64 ]] || flags+=(-mprefer-vector-width=512 -mno-recip)
cc "${flags[@]}" -c "$BENCH_DIR/high-level/plain.c"
build high-level "$BENCH_DIR/high-level/main.asc" plain.o -lm

# The plain loops have one thread, so the kernels get one too.
AICPU_WORKERS=1 ./high-level
