#!/usr/bin/env bash
# AscendC::Std, the other utilities and quantisation, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

test_each_utility_works() {
    quietly aicpu-cc -Wall -Wextra -DASCENDC_TIME_STAMP_ON \
        "$AICPU_TEST_SOURCE/tests/programs/sources/api/utilities.asc" -o utilities
    ASCEND_GLOBAL_LOG_LEVEL=2 run ./utilities
    expect_status 0
    expect_stdout_has "desc=1, addr=40, data_type=float32, position=UB"
    expect_stdout_has "[1.500000, 1.500000]"
    expect_stdout_has "[-1, -1, -1]"
    expect_stdout_has "root 3037000498"
    expect_stdout_has "descId is 70000"
    expect_stderr_has "main: 1 cores"
    expect_stderr_lacks "a detail"
}

test_each_overload_of_the_quantisation_calls_works() {
    quietly aicpu-cc -Wall -Wextra "$AICPU_TEST_SOURCE/tests/programs/sources/api/quant.asc" -o quant
    quietly ./quant
    expect_stdout_has "done"
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
