#!/usr/bin/env bash
# Runs the named benchmarks, or all of them. A missed target is printed, and is no failure.
set -euo pipefail

read -ra known <<<"$BENCHMARKS"
(($# > 0)) || set -- "${known[@]}"
for name; do
    if [[ " $BENCHMARKS " != *" $name "* ]]; then
        echo "bench: there is no benchmark '$name'; there are: $BENCHMARKS" >&2
        exit 2
    fi
done
for name; do
    bash "$AICPU_TEST_SOURCE/tests/bench/$name/run.sh"
done
