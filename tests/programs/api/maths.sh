#!/usr/bin/env bash
# The headers of the high-level calls for maths and activations, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/api

# g++ builds it for dav-2201, and clang for dav-3510, which has the configs.
test_each_overload_works_and_other_forms_are_refused() {
    local arch=2201 call
    [[ $AICPU_CXX == g++ ]] || arch=3510
    quietly aicpu-cc --npu-arch=dav-$arch -Wall -Wextra "$sources/maths.asc" -o maths
    quietly ./maths
    expect_stdout_has "done"
    [[ $arch == 2201 ]] || return 0

    run aicpu-cc -DREFUSED -c "$sources/maths.asc"
    expect_failure
    for call in Tanh Fmod Xor Axpy CumSum; do
        expect_stderr_has "$call with this type, in this form, is not supported on Atlas A2"
    done
    quietly aicpu-cc -Wall -Wextra "$sources/maths_sizes.cpp" -o sizes
    quietly ./sizes
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
