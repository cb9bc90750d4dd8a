#!/usr/bin/env bash
# The check of the layers in ./dev lint.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=scripts/layers.sh
. "$AICPU_TEST_SOURCE/scripts/layers.sh"

# check_include FILE HEADER: checks a made-up file whose second line includes the header.
check_include() {
    mkdir -p "$(dirname "$1")"
    printf '#include <stdio.h>\n#include "%s"\n' "$2" >"$1"
    run check_layers "$1"
}

test_an_include_from_the_same_or_a_lower_layer_passes() {
    local header
    for header in frontend/options.h syntax/lexer.h config.h; do
        check_include compiler-checks/frontend/new.c "$header"
        expect_status 0
    done
}

test_an_upward_include_is_refused_with_its_line() {
    check_include runtime/core/base/new.c core/stream/stream.h
    expect_status 1
    expect_stdout_has "runtime/core/base/new.c:2: core/stream/stream.h is not in a layer below"
}

test_a_sideways_include_is_refused() {
    check_include compiler-checks/reuse/analysis/new.c reuse/extract/reader.h
    expect_status 1
    expect_stdout_has "reuse/extract/reader.h is not in a layer below reuse/analysis"
}

test_a_folder_that_is_in_no_layer_is_refused() {
    check_include compiler-checks/new/new.c config.h
    expect_status 1
    expect_stdout_has "the folder new is in no layer"
}

tap_main "$@"
