#!/usr/bin/env bash
# The headers of Matmul's batches, configurations and extensions, and of its tiling classes.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

# every_scenario FLAG...
every_scenario() {
    quietly aicpu-cc -Wall -Wextra "$AICPU_TEST_SOURCE/tests/programs/sources/api/matmul.asc" "$@"
    list_scenarios ./a.out
    for name in "${names[@]}"; do
        AICPU_STRICT=1 quietly ./a.out "$name"
    done
}

test_each_overload_passes_its_arguments_on() {
    AICPU_CXX=g++ every_scenario
}

test_the_checker_finds_nothing() {
    AICPU_CXX=clang++ every_scenario --check
}

tap_main "$@"
