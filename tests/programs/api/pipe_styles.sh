#!/usr/bin/env bash
# Kernels in many styles, as a user sees them under --check: right, with one fault, and cured.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

source=$AICPU_TEST_SOURCE/tests/programs/sources/api/pipe_styles.asc

# expect_fault STYLE TEXT...: the first report names both marked lines, and has each text.
expect_fault() {
    quietly ./styles "$1"
    run ./styles "$1" wrong
    expect_status 66
    reports+=$stderr$'\n'
    stderr=$(sed '/^  cure: /q' <<<"$stderr")
    local side text
    for side in earlier later; do
        expect_stderr_has "pipe_styles.asc:$(grep -n "// .*$1 $side" "$source" | cut -d: -f1)"
    done
    for text in "${@:2}"; do
        expect_stderr_has "$text"
    done
}

# Prints the source, with the code of each cure at the start of the line that the cure names.
cured_source() {
    # shellcheck disable=SC2016
    sed -nE 's/^  cure: put `([^`]*)` before the \w+ at [^:]*:([0-9]+).*/\2s|^|\1|/p
        s/^  cure: name (\w+) instead of (\w+) in the \w+ at [^:]*:([0-9]+).*/\3s|\2|\1|/p' \
        <<<"$reports" | sed -f - "$source"
}

test_each_fault_is_reported_and_its_cure_works() {
    local reports="" style
    quietly aicpu-cc --check --cce-auto-sync=off "$source" -o styles
    expect_fault ping_pong "PIPE_MTE2 writes" "PIPE_MTE3 may still be reading" "offset 1024 of UB"
    expect_fault bound "Adds on PIPE_V" "PIPE_MTE2 may still be writing" "TPosition::VECIN, 1>"
    expect_fault pools "PIPE_MTE2 writes" "PIPE_V may still be reading" "offset 0 of UB"
    expect_fault in_place "PIPE_MTE3 reads" "offset 2048 of UB" "EnQue the tensor after the Adds"
    expect_fault atomic "bytes of GM" "PipeBarrier<PIPE_MTE3>();"
    expect_fault phases "writes on PIPE_MTE3" "waits only for PIPE_MTE2"
    expect_fault mixed "writes on PIPE_FIX" "waits only for PIPE_M" "offset 1024 of 4096 bytes"
    expect_fault ragged "error: uninitialized-read" "when Muls read them" "offset 256 of UB"

    cured_source >cured.asc
    quietly aicpu-cc --check --cce-auto-sync=off cured.asc -o cured
    for style in ping_pong bound pools in_place atomic phases mixed; do
        quietly ./cured "$style" wrong
    done
}

tap_main "$@"
