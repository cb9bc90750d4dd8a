#!/usr/bin/env bash
# The high-level calls that sort, reduce, filter and reshape, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

test_each_overload_works() {
    quietly aicpu-cc -Wall -Wextra "$AICPU_TEST_SOURCE/tests/programs/sources/api/shapes.asc" -o shapes
    run ./shapes
    expect_status 0
    expect_stdout_has "done"
    expect_stderr_lacks "warning"
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
