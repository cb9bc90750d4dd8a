#!/usr/bin/env bash
# What an operator of PyTorch costs on the stand-in's device. ./dev builds the stand-in, and sets
# TORCH_SITE, only if this benchmark is named.
source "$AICPU_TEST_SOURCE/tests/bench/common.sh"

if [[ -z ${TORCH_SITE-} ]]; then
    printf '\nThe benchmark of torch_npu needs PyTorch, so it runs only by name: ./dev bench torch\n'
    exit
fi
"$PYTHON" "$BENCH_DIR/torch/operators.py"
