# shellcheck shell=bash
# What each benchmark's run.sh starts with: the installed product, and a scratch folder to work in.
set -euo pipefail

BENCH_DIR=$AICPU_TEST_SOURCE/tests/bench
export PATH=$AICPU_TEST_PREFIX/bin:$PATH
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

# build PROGRAM ARGUMENT...: compiles the sources among the arguments, and the measuring code.
build() {
    aicpu-cc -O2 -D_GNU_SOURCE -I"$BENCH_DIR" -o "$1" "$BENCH_DIR/measure.c" "${@:2}"
}
