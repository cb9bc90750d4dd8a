#!/usr/bin/env bash
# Holds the table of differences in docs/arm.md to this machine. ./dev arm does so for AArch64.
# shellcheck disable=SC2016 # the backquotes are Markdown's
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

test_each_expression_has_the_value_that_the_table_gives() {
    local column=3 rows i
    [[ ${#runner[@]} == 0 && $(uname -m) == x86_64 ]] || column=2
    mapfile -t rows < <(sed -n '/^## What still differs/,/^## R/s/^| `\([^`]*\)` | /\1|/p' \
        "$AICPU_TEST_SOURCE/docs/arm.md")
    ((${#rows[@]} > 0)) || fail "the table has no rows"
    {
        echo '#include <arm_neon.h>
            #include <cmath>
            #include <cstdio>
            #include <cstdlib>
            template <class T> __attribute__((noinline)) T x(T value) { volatile T v = value; return v; }
            int main(int, char **argv) { switch (atoi(argv[1])) {'
        for i in "${!rows[@]}"; do
            echo "case $i: printf(\"%.12g\", double(${rows[i]%%|*})); break;"
        done
        echo '} }'
    } >table.cpp
    quietly "${runner[@]}" "$AICPU_TEST_PREFIX/bin/aicpu-cc" --device-code -O2 table.cpp -o table
    ulimit -c 0
    for i in "${!rows[@]}"; do
        run "${runner[@]}" ./table "$i"
        ((status == 0)) || stdout="The task fails."
        expect_equal "${rows[i]%%|*}: $stdout" \
            "${rows[i]%%|*}: $(cut -d'|' -f"$column" <<<"${rows[i]}" | sed 's/^ *//; s/ *$//')"
    done
}

tap_for_each AICPU_CXX "${back_ends[0]}"
tap_main "$@"
