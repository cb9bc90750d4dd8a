# shellcheck shell=bash
# scenarios.sh: for scripts whose cases share one program, in $sources, that takes a scenario's name.
#
# For a cross-built product, AICPU_TEST_RUNNER names the emulator and AICPU_TEST_BACK_ENDS the
# compilers.
# shellcheck source=tests/support/tap.sh
. "$(dirname "${BASH_SOURCE[0]}")/tap.sh"

sources=
read -ra runner <<<"${AICPU_TEST_RUNNER-}"
# shellcheck disable=SC2034 # for tap_for_each
read -ra back_ends <<<"${AICPU_TEST_BACK_ENDS:-g++ clang++}"

# The first case to come here builds it for the rest.
shared_program() {
    local program=$TAP_SCRIPT_DIR/program-${AICPU_CXX-}
    [[ -x $program ]] || "${runner[@]}" "$AICPU_TEST_PREFIX/bin/aicpu-cc" -O2 -pthread \
        "$sources"/{kernels.aicpu,main.asc} -o "$program"
    echo "$program"
}

scenario() {
    run "${runner[@]}" "$(shared_program)" "$@"
}

quiet_scenario() {
    quietly "${runner[@]}" "$(shared_program)" "$@"
}

# list_scenarios PROGRAM [PREFIX]: sets $names to the scenarios that the program lists when it has no
# argument. There must be one: `for name in $(PROGRAM)` would pass by looping over nothing.
list_scenarios() {
    run "${runner[@]}" "$1"
    expect_status 0
    mapfile -t names < <(grep "^${2:-.}" <<<"$stdout")
    ((${#names[@]} > 0)) || fail "$1 lists no scenario${2:+ that starts with $2}"
}

# place FILE TEXT: prints FILE:LINE for the line that holds the text.
place() {
    echo "$1:$(grep -nF -- "$2" "$sources/$1" | cut -d: -f1)"
}

expect_one_error() {
    expect_equal "$(grep -c '^aicpu: error: ' <<<"$stderr")" 1
    expect_stderr_has "aicpu: error: $1: "
}
