# shellcheck shell=bash
# tap.sh: runs a script's test_* functions as TAP cases, against the installed product.
#
#     . "$(dirname "$0")/../support/tap.sh"
#
#     test_an_unknown_flag_is_named() {
#         run aicpu-cc --frobnicate
#         expect_status 1
#         expect_stderr_has "--frobnicate"
#     }
#
#     tap_main "$@"
#
# Each case is a process of its own, with errexit, in an empty folder. The script is read again for
# each, so its top level only defines things. Cases may share costly builds in $TAP_SCRIPT_DIR.
# To run some cases, name them without the prefix:
#
#     AICPU_TEST_PREFIX=build/stage/usr/local bash tests/programs/NAME.sh an_unknown_flag_is_named

AICPU_TEST_PREFIX=$(realpath -e "${AICPU_TEST_PREFIX:?must name the installed product}") || exit
AICPU_TEST_SOURCE=$(realpath -e "$(dirname "${BASH_SOURCE[0]}")/../..") || exit
export AICPU_TEST_PREFIX AICPU_TEST_SOURCE

# Seconds after which a case counts as hung.
: "${TAP_TIMEOUT:=300}"

tap_script=$(realpath "$0")
tap_variants=("")
tap_skip_status=77

# fail MESSAGE: ends the case, showing what the last `run` printed.
fail() {
    local stream
    echo "FAILED: $*"
    for stream in stdout stderr; do
        if [[ -s $TAP_CASE_DIR/$stream ]]; then
            echo "--- $stream"
            cat "$TAP_CASE_DIR/$stream"
        fi
    done
    exit 1
}

# skip REASON: ends the case as skipped.
skip() {
    echo "$*" >"$TAP_CASE_DIR/skipped"
    exit "$tap_skip_status"
}

# run COMMAND...: runs a command that may fail, and sets $status, $stdout and $stderr.
run() {
    echo "\$ $*"
    status=0
    "$@" >"$TAP_CASE_DIR/stdout" 2>"$TAP_CASE_DIR/stderr" || status=$?
    stdout=$(<"$TAP_CASE_DIR/stdout")
    stderr=$(<"$TAP_CASE_DIR/stderr")
}

# quietly COMMAND...: the command must succeed with nothing on stderr.
quietly() {
    run "$@"
    expect_status 0
    expect_stderr ""
}

expect_status() { [[ $status == "$1" ]] || fail "the status is $status, not $1"; }
expect_failure() { [[ $status != 0 ]] || fail "the command succeeded"; }
expect_equal() { [[ $1 == "$2" ]] || fail "got '$1', not '$2'"; }

# The whole output, less its final newlines.
expect_stdout() { [[ $stdout == "$1" ]] || fail "stdout is not: $1"; }
expect_stderr() { [[ $stderr == "$1" ]] || fail "stderr is not: $1"; }

# A part of the output, as plain text.
expect_stdout_has() { [[ $stdout == *"$1"* ]] || fail "stdout lacks: $1"; }
expect_stderr_has() { [[ $stderr == *"$1"* ]] || fail "stderr lacks: $1"; }
expect_stdout_lacks() { [[ $stdout != *"$1"* ]] || fail "stdout has: $1"; }
expect_stderr_lacks() { [[ $stderr != *"$1"* ]] || fail "stderr has: $1"; }

# tap_for_each VARIABLE VALUE...: before tap_main, runs every case once for each value.
tap_for_each() {
    local variable=$1
    shift
    tap_variants=("${@/#/$variable=}")
}

# Prints the cases' names, in the script's order.
tap_list() (
    shopt -s extdebug
    for function in $(compgen -A function test_); do
        declare -F "$function"
    done | sort -k2,2n | sed 's/^test_//; s/ .*//'
)

# The body of a case's own process.
tap_enter() {
    set -Eeuo pipefail
    shopt -s inherit_errexit
    trap 'echo "FAILED: ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND (status $?)" >&2' ERR
    export PATH=$AICPU_TEST_PREFIX/bin:$PATH
    # A make that a case starts is no part of the make that runs the tests.
    unset MAKEFLAGS MAKELEVEL MFLAGS
    cd "$TAP_CASE_DIR/work" || exit
    "test_$1"
}

# tap_report NUMBER NAME VARIANT: runs one case and prints its result.
tap_report() {
    local dir=$TAP_SCRIPT_DIR/$1 title="$1 - $2${3:+ ($3)}" result=0
    mkdir -p "$dir/work"
    # In the background, so that the traps of tap_main run at once.
    env ${3:+"$3"} TAP_CASE_DIR="$dir" timeout --verbose --kill-after=5 "$TAP_TIMEOUT" \
        bash "$tap_script" --enter "$2" >"$dir/log" 2>&1 </dev/null &
    wait $! || result=$?

    if ((result == 0)) && [[ -f $dir/crashed ]]; then # only the programs of audit.sh leave this
        echo "ok $title # passed although its program crashed"
    elif ((result == 0)); then
        echo "ok $title"
    elif ((result == tap_skip_status)) && [[ -f $dir/skipped ]]; then
        echo "ok $title # SKIP $(<"$dir/skipped")"
    else
        echo "not ok $title"
        awk '{ print "# " $0 }' "$dir/log"
        return 1
    fi
}

tap_clean_up() {
    local running
    running=$(jobs -pr)
    [[ -z $running ]] || kill "$running"
    wait
    chmod -R u+rwX "$TAP_SCRIPT_DIR"
    rm -rf "$TAP_SCRIPT_DIR"
}

# tap_main [NAME...]: a script's last command. Runs the named cases, or all of them.
tap_main() {
    if [[ ${1-} == --enter ]]; then
        tap_enter "$2"
        return
    fi

    # The caller's own settings must not change a result.
    unset AICPU_CHECK_REPORT AICPU_CC_FLAGS AICPU_CXX AICPU_DEVICES AICPU_SCHEDULE AICPU_SOC AICPU_STRICT AICPU_TRACE \
        AICPU_ALLOW_OVERRUNS AICPU_FILL AICPU_STOPS AICPU_WORKERS ASCEND_RT_VISIBLE_DEVICES LD_LIBRARY_PATH

    local names=("$@") name variant number=0 failed=0
    (($#)) || mapfile -t names < <(tap_list)
    TAP_SCRIPT_DIR=$(mktemp -d) || exit
    export TAP_SCRIPT_DIR
    trap tap_clean_up EXIT

    echo "1..$((${#names[@]} * ${#tap_variants[@]}))"
    for name in "${names[@]}"; do
        for variant in "${tap_variants[@]}"; do
            tap_report $((++number)) "$name" "$variant" || failed=1
        done
    done
    return "$failed"
}
