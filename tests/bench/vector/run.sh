#!/usr/bin/env bash
# The vector unit's calls on one tile, beside plain loops that are built for this very CPU.
# Each family of calls has its rows in NAME.asc, and its plain loops in NAME.c. See row.h.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

# -ffast-math lets the compiler reorder sums, and call glibc's vector maths library. On x86 it
# would also approximate quotients and square roots, and then the two would not compute the same.
flags=(-O3 -march=native -ffast-math)
[[ $(uname -m) != x86_64 ]] || flags+=(-mprefer-vector-width=512 -mno-recip)
cc "${flags[@]}" -I"$AICPU_TEST_SOURCE/include" -c "$BENCH_DIR"/vector/*.c
build vector "$BENCH_DIR"/vector/*.asc ./*.o -lm
./vector
