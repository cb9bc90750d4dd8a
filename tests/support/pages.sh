# shellcheck shell=bash
# For tests that hold the manual to the product.
# shellcheck source=tests/support/tap.sh
. "$(dirname "${BASH_SOURCE[0]}")/tap.sh"

# code_block PAGE TEXT: prints the first fenced block of the page that holds the text.
code_block() {
    awk -v text="$2" '
        /^```/ {
            if (inside && index(block, text)) { printf "%s", block; found = 1; exit }
            inside = !inside; block = ""; next
        }
        { block = block $0 "\n" }
        END { exit !found }' "$AICPU_TEST_SOURCE/$1"
}

# follow_transcript PAGE TEXT: runs a block's "$ " lines, which must print its other lines.
follow_transcript() {
    code_block "$1" "$2" >transcript
    quietly bash -ec "$(sed -n 's/^\$ //p' transcript)"
    expect_stdout "$(grep -v '^\$ ' transcript)"
}
