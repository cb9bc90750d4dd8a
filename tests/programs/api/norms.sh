#!/usr/bin/env bash
# The headers and the tilings of the softmax family and the norms. tests/runtime/aicore checks their
# work.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

test_each_overload_passes_its_arguments_on() {
    quietly aicpu-cc -Wall -Wextra "$AICPU_TEST_SOURCE/tests/programs/sources/api/norms.asc"
    quietly ./a.out
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
