#!/usr/bin/env bash
# The headers of the cube unit's settings, sparse products and copies out of L0C.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

# every_scenario FLAG...
every_scenario() {
    quietly aicpu-cc -Wall -Wextra "$AICPU_TEST_SOURCE/tests/programs/sources/api/cube.asc" "$@"
    list_scenarios ./a.out
    for name in "${names[@]}"; do
        [[ $name == unset_sums ]] || AICPU_STRICT=1 quietly ./a.out "$name"
    done
    AICPU_STRICT=1 run ./a.out unset_sums
    expect_status 0
    expect_stderr_has "Mmad: C was never given memory"
}

test_each_overload_passes_its_arguments_on() {
    AICPU_CXX=g++ every_scenario
    AICPU_CXX=clang++ every_scenario
}

test_the_forms_of_dav_3510() {
    every_scenario --npu-arch=dav-3510
}

tap_main "$@"
