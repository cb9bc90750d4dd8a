#!/usr/bin/env bash
# The headers of the calls that broadcast, gather, transpose and sort, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

source_file=$AICPU_TEST_SOURCE/tests/programs/sources/api/rearrange.asc

test_each_overload_passes_its_arguments_on() {
    quietly aicpu-cc -Wall -Wextra "$source_file" -o rearrange
    AICPU_STRICT=1 quietly ./rearrange
}

test_a_product_without_the_call_refuses_it() {
    run aicpu-cc --npu-arch=dav-2002 -c "$source_file" -o rearrange.o
    expect_status 1
    for call in Gatherb Sort32 MrgSort; do
        expect_stderr_has "$call with this type is not supported on the Atlas inference product"
    done
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
