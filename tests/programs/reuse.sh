#!/usr/bin/env bash
# aicpu-lint --reuse.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/reuse

# meets_its_comments SOURCE: prints the line of each "//?" that the nests after it do not meet.
meets_its_comments() {
    quietly aicpu-lint --reuse --format=json "$sources/$1"
    echo "$stdout" >nests.json
    # shellcheck disable=SC2016 # jq expands them
    local line test program='
        def dependence($kind; $from; $to):
            first(.dependences[] | select([.kind, .from, .to] == [$kind, $from, $to])) // {};
        def left($reason): (.skipped // "" | contains($reason)) and .best_order == .loops;
        empty'
    while IFS=: read -r line test; do
        program+=", ([.nests[] | select(.line > $line)] | sort_by(.line) | . as \$all | .[0]
            | select(try (${test#*//? }) catch false | not) | \"line $line: \(.skipped // .advice)\")"
    done < <(grep -n '^ *//? ' "$sources/$1")
    echo "$program" >tests.jq
    quietly jq -r -f tests.jq nests.json
    expect_stdout ""
    quietly aicpu-lint --reuse --verbose "$sources/$1"
}

test_the_theory() {
    meets_its_comments theory.aicpu
}

test_real_code() {
    meets_its_comments code.aicpu
}

test_what_is_left_alone() {
    meets_its_comments skipped.asc
}

test_random_nests_against_their_enumeration() {
    quietly python3 "$sources/enumerate.py" "${NESTS:-300}" "${SEED:-1}"
    expect_stdout_has "agree"
}

tap_main "$@"
