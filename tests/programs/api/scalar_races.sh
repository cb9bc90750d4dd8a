#!/usr/bin/env bash
# Races between a kernel's own loads and stores and its pipes, with and without --cce-auto-sync.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/api
source=$sources/scalar_races.asc

# expect_race CASE EVENT CALL MARK
expect_race() {
    run ./races "$1"
    expect_status 66
    expect_one_error "pipe-race"
    expect_stderr_has "WaitFlag<HardEvent::$2>(EVENT_ID5);\` before the $3 at "
    expect_stderr_has "$(place scalar_races.asc "// $4")"
}

test_auto_sync_orders_tensors_and_not_pointers() {
    AICPU_CXX=g++ quietly aicpu-cc --check --cce-auto-sync=off --cce-auto-sync "$source" -o races
    for right in 0 1 3; do
        quietly ./races "$right"
    done
    expect_race 2 MTE3_S "pointer access" pointer
    expect_race 5 S_MTE2 DataCopy fetched

    # The value has not left the data cache, which is one bug and not two.
    run ./races 4
    expect_status 66
    expect_stderr_lacks "pipe-race"
}

test_without_auto_sync_a_reference_counts_as_what_the_kernel_does_with_it() {
    quietly aicpu-cc --check -O2 --cce-auto-sync=off "$source" -o races
    quietly ./races 0
    expect_race 1 MTE3_S "operator()" written
    expect_race 3 MTE3_S "operator()" global
}

tap_main "$@"
