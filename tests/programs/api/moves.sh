#!/usr/bin/env bash
# The headers for copies, fills and atomic modes. tests/runtime/aicore/dma has the work behind them.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

source=$AICPU_TEST_SOURCE/tests/programs/sources/api/moves.asc

test_each_overload_with_gcc() {
    AICPU_CXX=g++ quietly aicpu-cc -Wall -Wextra "$source" -o moves
    for name in vector cube rounded_count; do
        quietly ./moves $name
    done
}

test_each_overload_with_clang_and_the_checker() {
    AICPU_CXX=clang++ quietly aicpu-cc --check -Wall -Wextra "$source" -o moves
    quietly ./moves vector
    quietly ./moves cube
    run ./moves rounded_count
    expect_status 0
    expect_stderr_has "DataCopy: the count is 48 bytes, which is no multiple of 32, so only 32"
}

test_only_dav_3510_has_the_compact_mode() {
    export AICPU_CXX=g++
    quietly aicpu-cc --npu-arch=dav-3510 -DFOR_3510 "$source" -o moves
    quietly ./moves compact
    run aicpu-cc -DFOR_3510 -Wno-narrowing -c "$source"
    expect_status 1
    expect_stderr_has "PaddingMode::Compact is not supported on Atlas A2"
}

tap_main "$@"
