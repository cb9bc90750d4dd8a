#!/usr/bin/env bash
# aicpu-lint --reuse.
# shellcheck source=tests/support/pages.sh
. "$(dirname "$0")/../../support/pages.sh"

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

test_a_costly_nest_is_skipped_and_the_next_is_not() {
    local loops='' subscript=0 other=7 factor=9999991
    for counter in a b c d e f g h; do
        loops+="for (long $counter = 0; $counter < 1000; $counter++)"
        subscript+=" + $((factor = factor * 48271 % 9999973)) * $counter"
        other+=" + $((factor = factor * 48271 % 9999973)) * $counter"
    done
    echo "void knapsack(float *A) { $loops A[$subscript] = A[$other]; }
        void easy(float *A) { for (int i = 0; i < 9; i++) A[i] = 0; }" >k.aicpu
    quietly aicpu-lint --reuse k.aicpu
    expect_stdout_has $'in knapsack, loops a, b, c, d, e, f, g, h\n  skipped: it is too costly'
    expect_stdout_has "advice:  keep this order"
}

# lines_with OPTION...
lines_with() {
    aicpu-lint --reuse --format=json "$@" k.aicpu | jq '.nests[0].lines'
}

test_the_model_takes_options() {
    echo 'void f(float *A, int n) { for (int t = 0; t < 9; t++) for (int i = 0; i < n; i++) A[i]++; }' >k.aicpu
    expect_equal "$(lines_with) $(lines_with --size n=1600) $(lines_with --cache-line=16)" "63 100 250"
    expect_equal "$(lines_with --cache-size=1024)" $((9 * 63))
}

test_bad_requests_and_bad_code() {
    echo 'void f(float *A) { for (int i = 0; i < 9; i++) A[i] = typo; }' >k.aicpu
    local options message
    while IFS='|' read -r options message; do
        # shellcheck disable=SC2086 # several words
        run aicpu-lint $options k.aicpu
        expect_status 2
        expect_stdout ""
        expect_stderr_has "$message"
    done <<'TABLE'
--reuse|undeclared identifier 'typo'
--reuse --cache-line=0|--cache-line takes a positive number of bytes
--reuse --cache-size=32K|not '32K'
--reuse --cache-size=32|--cache-size is less than --cache-line
--reuse --size=n|--size takes NAME=NUMBER
--reuse --format=sarif|--reuse does not go with --format=sarif
--cache-line=64|--cache-line goes with --reuse
TABLE
}

test_files_as_people_save_them() {
    quietly aicpu-lint --reuse "$sources/code.aicpu"
    local clean=${stdout//$sources\/code/my\ code}
    { printf '\xEF\xBB\xBF' && sed '1s|$| 循环 \xB5|; s/$/\r/' "$sources/code.aicpu"; } >'my code.aicpu'
    quietly aicpu-lint --reuse 'my code.aicpu'
    expect_stdout "$clean"
}

test_the_manual_shows_what_it_prints() {
    code_block docs/reuse.md "// multiply.aicpu" >multiply.aicpu
    follow_transcript docs/reuse.md "$ aicpu-lint --reuse"
}

tap_main "$@"
