#!/usr/bin/env bash
# The high-level calls that sort, reduce, filter and reshape, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

expect_calls_work() {
    quietly aicpu-cc -Wall -Wextra "$@" "$AICPU_TEST_SOURCE/tests/programs/sources/api/shapes.asc" -o shapes
    run ./shapes
    expect_status 0
    expect_stdout_has "done"
    expect_stderr_lacks "warning"
}

test_each_overload_works() {
    expect_calls_work
}

test_the_forms_of_ascend_950_work() {
    expect_calls_work --npu-arch=dav-3510 -DFOR_950
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
