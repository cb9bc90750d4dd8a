#!/usr/bin/env bash
# The headers of the calls that convert, and of the scalar calls, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

source=$AICPU_TEST_SOURCE/tests/programs/sources/api/cast.asc

# g++ builds it for dav-2201, and clang for dav-3510, which has a few more calls.
test_each_overload_works_and_forbidden_casts_run_with_a_warning() {
    local arch=2201
    [[ $AICPU_CXX == g++ ]] || arch=3510
    quietly aicpu-cc --npu-arch=dav-$arch -Wall -Wextra "$source" -o cast
    quietly ./cast
    expect_stdout_has "done"
    run ./cast forbidden
    expect_status 0
    expect_stdout_has "3 2"
    expect_stderr_has "dav-$arch does not convert float32 to int8, so"
    expect_stderr_has "float32 to int32 with CAST_NONE"
    expect_stderr_has "use CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND or CAST_TRUNC"
    [[ $arch == 2201 ]] || return 0

    run aicpu-cc -DREFUSED -c "$source"
    expect_failure
    expect_stderr_has "Cast between these types is not supported on Atlas A2"
    expect_stderr_has "This form of MulCast with these types is not supported"
    expect_stderr_has "Cast converts a float to half with CAST_ODD"
    expect_stderr_has "NumericLimits is not supported"
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
