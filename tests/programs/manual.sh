#!/usr/bin/env bash
# Holds the table of docs/bugs.md to the product, and checks the links of every page.
# shellcheck disable=SC2016 # the backquotes are Markdown's
# shellcheck source=tests/support/pages.sh
. "$(dirname "$0")/../support/pages.sh"

table=$AICPU_TEST_SOURCE/docs/bugs.md

# build_bugs FLAG...: builds the program that makes one of the table's bugs in each run.
build_bugs() {
    quietly aicpu-cc "$@" "$AICPU_TEST_SOURCE"/tests/programs/sources/bugs/{kernels.aicpu,main.asc} -o bugs
}

# make_bug NAME: sets $report to the first line that aicpu prints, if there is one.
make_bug() {
    AICPU_STRICT=1 run ./bugs "$1"
    expect_stdout_has finished
    report=${stderr%%$'\n'*}
}

# expect_quoted GROUP FOUND_BY: the report of each bug in the group matches a row whose second
# column starts with FOUND_BY. In a row, … matches any text.
expect_quoted() {
    local names name quote
    names=$(./bugs | grep "^$1/")
    grep -F "| $2" "$table" | grep -oP '`\Kaicpu: [^`]+' >quotes
    for name in $names; do
        make_bug "$name"
        while read -r quote; do
            # shellcheck disable=SC2053 # it is a pattern
            [[ $report != ${quote//…/*} ]] || continue 2
        done <quotes
        fail "docs/bugs.md does not quote the report of $name"
    done
}

# expect_saved NAME KIND SEVERITY [CONDITION]: the bug's first report is in both kinds of file, with
# its line. The condition, for jq, holds for the report in JSON.
expect_saved() {
    local line
    AICPU_CHECK_REPORT=r.json make_bug "check/$1"
    line=$(grep -m1 -oP '^  AIV .* at \S*cores.h:\K\d+' <<<"$stderr")
    jq -e ".format == 1 and (.reports[0] | .kind == \"$2\" and .severity == \"$3\"
        and .cure != \"\" and .accesses[0].at.line == $line and ${4:-true})" r.json
    AICPU_CHECK_REPORT=r.sarif make_bug "check/$1"
    jq -e ".runs[0].results[0] | .ruleId == \"$2\" and .level == \"$3\"
        and .locations[0].physicalLocation.region.startLine == $line" r.sarif
}

test_a_plain_build_reports_what_the_table_says() {
    build_bugs
    expect_quoted plain "Any run"
}

test_the_checker_finds_and_misses_what_the_table_says() {
    build_bugs --check
    expect_quoted check '`--check`'
    expect_saved no-flags pipe-race error '.buffer == {name: "UB", offset: 0}'
    expect_saved wrong-pipe pipe-race error '(.accesses | map(.by[:5]) == ["AIV 1", "AIV 0"])'
    expect_saved undefined-local uninitialized-read error '.buffer.name == "UB"'
    expect_saved freed-tensor use-after-free warning '(.accesses | length == 2)'
    expect_saved unpaired-flag leftover-state error
    names=$(./bugs | grep ^never/)
    for name in $names; do
        make_bug "$name"
        [[ -z $report ]] || fail "$name is found now: rename it, and update its row in docs/bugs.md"
    done
}

test_the_rules_and_kinds_in_the_table_exist() {
    aicpu-lint --list-rules | cut -d' ' -f1 >rules
    ids=$(grep -oP '\[\K[a-z-]+(?=\]`)' "$table")
    for id in $ids; do
        grep -qx "$id" rules || fail "there is no rule $id"
    done
    kinds=$(grep -oP '`aicpu: (error|warning): \K[a-z-]+' "$table" | sort -u)
    for kind in $kinds; do
        grep -rqF "\"$kind\"" "$AICPU_TEST_SOURCE/runtime" || fail "there is no report kind $kind"
    done
}

# The checker names a kind where it begins a finding, and the AI Core library first in a report.
test_each_kind_of_the_checker_is_in_the_table() {
    kinds=$({
        grep -rhE 'begin\w*\(|\.kind = ' "$AICPU_TEST_SOURCE/runtime/check"
        grep -rh -A1 'struct aicpu_core_report .*{' "$AICPU_TEST_SOURCE/runtime/aicore"
    } | grep -oP '"\K[a-z-]+(?=")')
    for kind in $kinds; do
        grep -qE "aicpu: (error|warning): $kind:" "$table" || fail "docs/bugs.md has no row for $kind"
    done
}

# prose PAGE: prints the page without its code blocks.
prose() {
    sed '/^```/,/^```/d' "$1"
}

# anchors PAGE: prints the anchor of each heading, as GitHub makes it.
anchors() {
    prose "$1" | sed -nE '/^#+ /{ s/^#+ //; s/\]\([^)]*\)//g; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p }'
}

test_each_link_leads_somewhere() {
    for page in "$AICPU_TEST_SOURCE"/{README*.md,docs/*.md,examples/README.md,examples/*/README.md}; do
        prose "$page" | sed 's/`[^`]*`//g' | { grep -oP '\]\(\K(?!\w+:)[^)]+' || true; } >links
        while IFS='#' read -r path anchor; do
            target=${page%/*}/${path:-${page##*/}}
            [[ -e $target ]] || fail "$page links to $path, which does not exist"
            [[ -z $anchor ]] || grep -qxF -- "$anchor" <(anchors "$target") ||
                fail "$page links to $path#$anchor, and there is no such heading"
        done <links
    done
}

# skeleton PAGE: prints what a translation leaves as it is: the code, and where the links lead.
skeleton() {
    sed -n '/^```/,/^```/{ s/ *# .*//; p }' "$AICPU_TEST_SOURCE/$1"
    grep -oP '\]\(\K(?!README)[^)]+' "$AICPU_TEST_SOURCE/$1" | sort
}

test_both_readmes_have_the_same_code_and_links() {
    expect_equal "$(skeleton README.zh.md)" "$(skeleton README.md)"
}

test_the_program_in_the_ai_core_page() {
    code_block docs/aicore.md "// blocks.asc" >blocks.asc
    follow_transcript docs/aicore.md "$ aicpu-cc blocks.asc"
}

tap_main "$@"
