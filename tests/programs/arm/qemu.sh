#!/usr/bin/env bash
# The recipe "Running under qemu" of docs/arm.md. Only ./dev arm runs this, in its build folder.
# shellcheck source=tests/support/pages.sh
. "$(dirname "$0")/../../support/pages.sh"
# shellcheck source=scripts/arm.sh
. "$AICPU_TEST_SOURCE/scripts/arm.sh"

export ARM_BUILD=${ARM_BUILD:-$PWD}

# words TEXT: prints the words of the page's code block that holds the text, one on each line.
words() {
    code_block docs/arm.md "$1" | tr -s ' \134' '\n'
}

# ./dev arm has made the first two steps, so a second build is not needed to test them.
test_the_first_steps_are_those_of_dev_arm() {
    expect_equal "$(words "apt-get install" | sed '1,/^install$/d' | sort)" \
        "$(printf '%s\n' "${ARM_TOOL_PACKAGES[@]}" "${ARM_LIBRARY_PACKAGES[@]/%/:arm64}" | sort)"
    expect_equal "$(words /configure | grep -E '^(--|C)' | grep -v '^--prefix' | sort)" \
        "$("$ARM_BUILD/config.status" --config | xargs -n1 | grep -v _alias= | sort)"
}

test_a_program_with_any_instruction_runs() {
    ln -s "$AICPU_TEST_PREFIX" aicpu-arm
    code_block docs/arm.md "// reverse.asc" >reverse.asc
    code_block docs/arm.md "// reverse.aicpu" >reverse.aicpu
    HOME=$PWD follow_transcript docs/arm.md "$ qemu-aarch64"
}

test_the_example_runs_with_real_neon() {
    AICPU_CXX=$ARM_HOST-g++ quietly qemu-aarch64 "$AICPU_TEST_PREFIX/bin/aicpu-cc" -march=armv8.2-a \
        "$AICPU_TEST_SOURCE"/examples/arm/{normalize.aicpu,main.asc} -o demo
    quietly qemu-aarch64 ./demo
    expect_stdout_has Verified
}

tap_main "$@"
