#!/usr/bin/env bash
# aicpu-cc --check, with each back end.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/check

# checked_program LEVEL
checked_program() {
    local program=$TAP_SCRIPT_DIR/program-$AICPU_CXX$1
    [[ -x $program ]] || aicpu-cc --check -w "$1" "$sources"/{kernels.aicpu,main.asc} -o "$program"
    echo "$program"
}

# for_each_scenario PREFIX COMMAND...: runs the command after each run of each such scenario.
for_each_scenario() {
    local level name schedule names
    for level in -O0 -O2; do
        names=$("$(checked_program $level)" | grep "^$1")
        for name in $names; do
            for schedule in eager lazy; do
                AICPU_SCHEDULE=$schedule run "$(checked_program $level)" "$name"
                "${@:2}"
            done
        done
    done
}

expect_report() {
    expect_status 66
    expect_one_error "$1"
    expect_stderr_lacks "no line"
}

expect_silence() {
    expect_status 0
    expect_stderr ""
}

test_each_bug_is_reported_once() {
    for kind in race out-of-bounds use-after-free uninitialized-read host-pointer device-pointer; do
        for_each_scenario "${kind//-/_}_" expect_report "$kind"
    done
}

test_right_programs_are_silent() {
    for_each_scenario right_ expect_silence
}

test_a_race_shows_both_sides_the_allocation_and_the_cure() {
    local writer
    writer=$(place main.asc "launches the writer")
    for level in -O0 -O2; do
        AICPU_SCHEDULE=lazy run "$(checked_program $level)" race_of_kernels
        expect_stderr_has "$(place kernels.aicpu "// fills")"
        expect_stderr_has "$(place kernels.aicpu "// sums")"
        expect_stderr_has "$writer on stream 1"
        expect_stderr_has "$(place main.asc "launches the reader") on stream 2"
        expect_stderr_has "at offset 0 of 64 bytes"
        expect_stderr_has "$(place main.asc "// allocates")"
        expect_stderr_has "record an event on stream 1 after line ${writer#*:}, and wait for it on stream 2"
        run "$(checked_program $level)" host_pointer_to_the_heap
        expect_stderr_has "$(place kernels.aicpu "copies with the STL")"
        run "$(checked_program $level)" host_pointer_after_exceptions
        expect_stderr_has "$(place kernels.aicpu "copies after the exceptions")"
        run "$(checked_program $level)" host_pointer_in_printf
        expect_stderr_has "$(place kernels.aicpu "// prints")"
    done
}

# expect_cure SCENARIO TEXT
expect_cure() {
    run "$(checked_program -O0)" "$1"
    [[ $(grep -m1 '^  cure: ' <<<"$stderr") == *"$2"* ]] || fail "the cure lacks: $2"
}

test_each_cure_fits_its_bug() {
    expect_cure race_with_a_waiting_kernel "and a DataStoreBarrier"
    expect_stderr_lacks "record an event"
    expect_cure race_of_the_host_with_a_waiting_kernel "use aclrtValueWrite"
    expect_stderr_lacks "synchronize stream"
    expect_cure race_without_a_barrier "call DataStoreBarrier before setting it"
    expect_cure race_of_threads "order the two host threads"
}

test_leaks_only_warn() {
    run "$(checked_program -O0)" leaks
    expect_status 0
    expect_stderr_has "aicpu: warning: leak: 3 streams"
    expect_stderr_has "5 allocations of 392 bytes"
    expect_stderr_has "$(place main.asc "leaks an event")"
}

test_checking_goes_on_after_a_crash() {
    run "$(checked_program -O0)" a_crash
    expect_stderr_has "aicpu: error: kernel: crashes failed"
    expect_stderr_has "aicpu: error: out-of-bounds:"
    expect_stderr_lacks host-pointer
}

test_reports_as_json_and_sarif() {
    local program line
    program=$(checked_program -O0)
    line=$(place kernels.aicpu "// fills")
    AICPU_CHECK_REPORT=r.json run "$program" race_of_kernels
    jq -e ".reports | length == 1 and (.[0] | .kind == \"race\" and .allocation.size == 64
        and (.accesses | map(.stream) == [1, 2] and .[0].at.line == ${line#*:}))" r.json
    AICPU_CHECK_REPORT=r.sarif run "$program" race_of_kernels
    jq -e ".runs[0].results[0] | .ruleId == \"race\"
        and .locations[0].physicalLocation.region.startLine == ${line#*:}" r.sarif
    AICPU_CHECK_REPORT=r.json quietly "$program" right_graph
    jq -e '.reports == []' r.json
    AICPU_CHECK_REPORT=nowhere/r.json run "$program" right_graph
    expect_report environment
}

test_each_process_writes_its_own_files() {
    AICPU_CHECK_REPORT=%%r%s-%p.json AICPU_TRACE=t-%p.json \
        run "$(checked_program -O0)" race_of_kernels right_atomic_counter
    expect_equal "$(jq -cs 'map(.reports | map(.kind)) | sort' %r%s-[0-9]*.json)" '[[],["race"]]'
    expect_equal "$(jq -cs 'map([.traceEvents[] | select(.cat == "kernel") | .name] | unique)
        | sort' t-[0-9]*.json)" '[["count_atomically"],["fill","sum"]]'
    AICPU_CHECK_REPORT=$(printf '%%p%.0s' {1..5000}) run "$(checked_program -O0)" right_graph
    expect_report environment
    expect_stderr_has "too long"
}

test_a_misaligned_registration_warns_once() {
    run "$(checked_program -O0)" misaligned
    expect_status 0
    expect_equal "$(grep -c '^aicpu: warning: alignment: aclrtHostRegisterV2' <<<"$stderr")" 1
}

# g++ misses the structs, which is why the driver chooses clang.
test_accesses_of_every_shape_are_seen() {
    [[ -z $AICPU_CXX ]] || skip "only the driver's own choice sees them all"
    for language in c c++; do
        for level in -O0 -O2; do
            quietly aicpu-cc --check -w $level -x $language "$sources/shapes.c" -o shapes
            run ./shapes
            expect_stdout "34 kernels"
        done
    done
}

test_it_agrees_with_the_oracle() {
    quietly aicpu-cc --check -O1 "$sources/oracle.c" -o oracle
    quietly ./oracle 1 200
}

test_a_library_under_python() {
    quietly aicpu-cc --check -w -shared -Dmain=entry "$sources"/{kernels.aicpu,main.asc} -o lib.so
    local call='import ctypes, sys
ctypes.CDLL("./lib.so")._Z5entryiPPc(2, (ctypes.c_char_p * 2)(b"", sys.argv[1].encode()))'
    for name in right_kernels_own_memory right_joined_threads right_callbacks; do
        quietly python3 -c "$call" $name
    done
    run python3 -c "$call" race_of_kernels
    expect_report race
    run python3 -c "$call" host_pointer_to_the_heap
    expect_report host-pointer
    run python3 -c "import ctypes; ctypes.CDLL('$AICPU_TEST_PREFIX/lib/libaicpu.so').aclrtSetDevice(0)
$call" right_graph
    expect_status 0
    expect_stderr_has "aicpu: warning: check: nothing is checked"
}

test_other_sanitizers_are_refused_and_plain_builds_load_no_checker() {
    echo 'int main() {}' >main.asc
    for sanitizer in address undefined,thread; do
        run aicpu-cc --check -fsanitize=$sanitizer main.asc
        expect_failure
        expect_stderr_has "--check cannot go with -fsanitize=$sanitizer: "
    done
    quietly aicpu-cc main.asc
    run ldd a.out
    expect_stdout_lacks libaicpu-check
}

# With no name, the driver chooses clang.
tap_for_each AICPU_CXX "" g++
tap_main "$@"
