#!/usr/bin/env bash
# What docs/gdb.md promises, with a real gdb. g++ compiles the program once, and clang once for each
# kind of core.
# shellcheck disable=SC2016 # $block and the like are gdb's
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/gdb
script=$AICPU_TEST_PREFIX/share/gdb/auto-load/aicpu.py
debugger=(aicpu-gdb)

# use BUILD: makes ./demo that build of the program.
use() {
    local program=$TAP_SCRIPT_DIR/$1 compiler=clang++ flags=()
    case $1 in
    g++) compiler=g++ ;;
    clang) flags=(-DPASSES) ;;
    checked) flags=(--check) ;;
    esac
    [[ -x $program ]] || AICPU_CXX=$compiler quietly aicpu-cc -g -w "${flags[@]}" \
        "$sources"/{kernels.aicpu,main.asc} -o "$program"
    ln -sf "$program" demo
}

# drive 'ARGUMENTS' COMMAND...: runs gdb. Its output and the program's are in order in $stdout.
drive() {
    local arguments command commands=()
    read -ra arguments <<<"$1"
    for command in "${@:2}"; do
        commands+=(-ex "$command")
    done
    run bash -c '"$@" 2>&1' - "${debugger[@]}" -nx -batch "${commands[@]}" "${arguments[@]}"
    [[ $stdout != *"ptrace: "* ]] || skip "this machine forbids tracing"
    expect_stdout_lacks "Python Exception"
    expect_stdout_lacks "Traceback"
}

debug() {
    drive "--args ./demo $1" "${@:2}"
}

at() {
    place main.asc "$1"
}

expect_count() {
    expect_equal "$(grep -cF -- "$2" <<<"$stdout")" "$1"
}

# expect_in_order TEXT...
expect_in_order() {
    local rest=$stdout text
    for text; do
        [[ $rest == *"$text"* ]] || fail "stdout lacks, in its place: $text"
        rest=${rest#*"$text"}
    done
}

test_a_warning_and_a_failure_stop_at_their_lines_once() {
    for build in g++ clang; do
        use $build
        debug overruns run 'print tensor.__count' continue 'print offset' continue
        expect_in_order "aicpu: warning: broken-rule: Duplicate" "of overruns\" stopped" \
            "// the warning" '$1 = 8' "aicpu: error: kernel: overruns failed: on AIV" \
            "// every core fails" '$2 = 1' "result 507035" "exited normally"
        expect_count 1 "aicpu: error: "
        expect_count 2 "stopped at a message"
    done
}

test_continue_ends_the_other_cores_as_without_a_debugger() {
    use g++
    run ./demo traps
    local message=$stderr result=$stdout
    debug traps run 'print index' continue
    expect_in_order "$message" '"AIV 5 of meets" stopped' "// one core fails" '$1 = 5' "$result" \
        "exited normally"
    expect_count 1 "aicpu: error: "
}

test_ai_cpu_kernels_stop_once_for_each_failure() {
    use g++
    debug asserts run 'print limit' continue 'run returns' continue 'run crashes' continue
    expect_in_order "asserts failed" "// the AI CPU's assert" '$1 = 7' "result 507018" \
        "it returned 7" "None of your code is running" "result 507018" \
        "received signal SIGSEGV" "// the crash" "crashes failed" "result 507018"
    expect_count 2 "stopped at a message"
    expect_count 3 "exited normally"
}

test_a_report_of_the_checker_stops_at_its_line() {
    use checked
    debug races run 'print tensor' continue
    expect_in_order "aicpu: error: " "cure: " "// the race" "(UB+0) = {1, 1, 1, 1, 1, 1, 1, 1}" \
        "exited with code 0102"
}

test_the_stops_can_be_limited() {
    use g++
    AICPU_STOPS=errors debug overruns run continue 'set aicpu-stops none' run
    expect_count 1 "stopped at a message"
    expect_in_order "// every core fails" "exited normally" "overruns failed" "exited normally"
    AICPU_STOPS=some run ./demo values
    expect_stderr_has 'AICPU_STOPS is "some"; set it to all, errors or none'
}

test_without_the_script_a_trap_stops_and_does_no_harm() {
    use g++
    debugger=(gdb)
    debug asserts run backtrace 'signal SIGTRAP' run detach
    expect_in_order "asserts failed" "source $script" "add-auto-load-safe-path $script" \
        "received signal SIGTRAP" "in asserts (" "result 507018" "exited normally" \
        "received signal SIGTRAP"
}

test_the_script_takes_over_at_a_trap() {
    use g++
    debugger=(gdb)
    debug overruns run "source $script" 'print tensor' continue 'print offset'
    expect_in_order "received signal SIGTRAP" "stopped at a message" "// the warning" \
        '$1 = LocalTensor<float> of 8' "// every core fails" '$2 = 1'
    expect_count 1 "received signal"
}

test_strace_sees_no_trap() {
    use g++
    run ./demo asserts
    local message=$stderr
    run strace -f -o calls -e trace=tgkill ./demo asserts
    [[ $stderr != *ptrace* ]] || skip "this machine forbids tracing"
    expect_status 0
    expect_stderr "$message"
    expect_equal "$(grep -c SIGTRAP calls)" 0
}

test_a_debugger_that_attaches_later_stops_too() {
    use g++
    mkfifo input output
    ./demo asserts wait <input >output 2>errors &
    exec 3>input 4<output
    read -r <&4
    drive "-p $!" 'shell echo >input' continue 'print limit' detach
    expect_in_order "aicpu: asserts failed" "// the AI CPU's assert" '$1 = 7'
    wait $!
    expect_equal "$(tail -n1 <&4)" "result 507018"
}

expect_values() {
    expect_in_order \
        "queue = TQue from GM to VECIN, depth 2, 3 buffers = {[0] = in use (32 bytes at UB+0), [1] = queued #1 (32 bytes at UB+32), [2] = free (32 bytes at UB+64)}" \
        "unused = TQue from GM to VECIN, depth 2, before InitBuffer" \
        "buffer = TBuf at VECCALC, 8192 bytes at UB+96" \
        "global = GlobalTensor<int> of 3 elements at 0x" " = {0, 10, 20}" \
        "sizeless = GlobalTensor<int> of unknown size at 0x" " = {0, 10, 20, 30...}" \
        "unset = GlobalTensor<int> without memory" \
        "halves = LocalTensor<half> of 16 elements at VECIN (UB+0) = {1.5, 1.5, 1.5, 1.5...}" \
        "(UB+32) = {0, -1, -2, -3...}" \
        "floats = LocalTensor<float> of 2048 elements at VECCALC (UB+96) = {0.25, 1.25, 2.25, 3.25...}" \
        "empty = LocalTensor<float> without memory" \
        "nibbles = LocalTensor<int4b_t> of 64 elements at VECIN (UB+32) = {0, 0, -1, -1...}" \
        "far = LocalTensor<float> of 8 elements at VECCALC (UB+8256) = {<not written, from here on>}" \
        "small = 0.5" "large = -1024"
}

test_tensors_and_queues_print_as_their_values() {
    for build in g++ clang; do
        use $build
        debug values 'set print elements 4' "break $(at "all values are set")" run 'info locals' \
            'print $data(floats)[1]@2' 'print $data(small)'
        expect_values
        expect_in_order '$1 = {1.25, 2.25}' '$data takes a LocalTensor or a GlobalTensor'
    done
}

test_the_cube_units_buffers_are_found() {
    use clang
    debug matrices 'set print elements 2' "break $(at "the product is there")" run 'info locals'
    expect_in_order "at A1 (L1+64) = {1, 1...}" "at A2 (L0A+0) = {2, 2...}" \
        "at B2 (L0B+0) = {3, 3...}" "at CO1 (L0C+0) = {96, 96...}"
}

test_a_watchpoint_selects_the_users_call() {
    use g++
    debug overruns 'set aicpu-stops none' "tbreak $(at "// the warning")" run \
        'watch -location $data(tensor)[1]' continue 'print offset'
    expect_in_order "New value = 1" "// the warning" '$1 = 0'
}

test_objects_that_hold_garbage_print_safely() {
    use g++
    local fill='python for n in "queue", "buffer", "global", "floats": v = gdb.parse_and_eval(n);'
    fill+=' gdb.selected_inferior().write_memory(v.address, b"\x2a" * v.type.sizeof)'
    debug values "break $(at "all values are set")" run 'set var sizeless.__view.address = 8' \
        "$fill" 'info locals'
    expect_count 4 "<not constructed>"
    expect_stdout_has "at 0x8 = {<no memory, from here on>}"
}

# The prefix has been moved, too. gdb is only told to trust the script, and finds it by itself.
test_a_core_file_and_stripped_libraries_are_enough() {
    use g++
    mkdir -p moved/lib moved/share/aicpu
    cp -a "$AICPU_TEST_PREFIX"/lib/libaicpu{,-aicore}.so* moved/lib
    cp -a "$AICPU_TEST_PREFIX"/share/gdb moved/share
    cp -a "$AICPU_TEST_PREFIX"/share/aicpu/gdb moved/share/aicpu
    strip moved/lib/*.so
    export LD_LIBRARY_PATH=$PWD/moved/lib
    debugger=(gdb -iex "add-auto-load-safe-path $PWD/moved/share/gdb/auto-load/aicpu.py")
    debug values "break $(at "all values are set") if \$block() == 0" run 'info sharedlibrary' \
        'gcore core' 'run asserts'
    grep -E '\(\*\) .*/moved/lib/libaicpu\.so' <<<"$stdout"
    expect_stdout_has "// the AI CPU's assert"
    run "${debugger[@]}" -nx -q -ex 'set width 0' -ex 'set print elements 4' demo core \
        <<<$'info threads\nup\ninfo locals'
    expect_stdout_has '"AIV 0 of values"'
    expect_values
}

test_a_breakpoint_can_choose_a_block_or_a_core() {
    for build in g++ clang; do
        use $build
        local line
        line=$(at "each core's line")
        debug meets "break $line if \$is_aiv() && \$core() == 3" run 'print index' continue \
            'condition 1 $is_aic() && $block() == 2' run 'print index % 100' continue \
            "break $(place kernels.aicpu "each block's line") if \$block() == 3" 'run blocks' continue
        expect_in_order "[This is AIV 3 of meets]" '$1 = 3' "exited normally" \
            "[This is AIC 2 of meets]" '$2 = 2' "exited normally" \
            "[This is AI CPU block 3 of returns]" "exited normally"
    done
}

# stop_in_template LEVEL COMMAND...
stop_in_template() {
    AICPU_CXX=g++ quietly aicpu-cc -g "$1" "$sources/templates.asc" -o demo
    debug "" "break $(place templates.asc "// in a template") if \$block() == 1" run "${@:2}"
    expect_in_order "// in a template" "[This is AIV 1 of"
}

test_breakpoints_and_steps_work_in_a_template() {
    stop_in_template -O0 next
    expect_stdout_has "// the next line"
}

test_an_optimised_template_stops_and_says_what_is_gone() {
    stop_in_template -O2 'print unused' 'print $data(unused)'
    expect_in_order '$1 = <optimized out>' "has been optimized out"
}

test_a_core_is_not_named_before_it_is_known() {
    use g++
    debug values 'break main' run 'break aicpu_run_guarded' continue continue 'info threads'
    expect_count 2 "Breakpoint 2, "
    expect_stdout_lacks "AI CPU block"
}

test_threads_are_named_after_their_cores_while_they_run_them() {
    use g++
    debug traps 'break aclrtFree' run 'info threads' continue 'info threads'
    for core in "AIC "{0..2} "AIV "{0..4}; do
        expect_count 1 "\"$core of meets\""
    done
    [[ ${stdout#*aclrtFree (} != *"of meets"* ]] || fail "an idle worker keeps a core's name"
}

test_step_enters_only_the_users_functions() {
    for build in g++ clang; do
        use $build
        debug values "break $(at "before the steps")" run step step step step
        expect_in_order "// before the steps" "fill(halves);" "// the user's own function" \
            "bytes = queue.AllocTensor"
        expect_stdout_lacks "/include/aicpu/"
    done
}

# The lazy schedule starts the kernel only when the host's wait, of 5 seconds, has begun.
test_a_timeout_does_not_run_out_during_a_stop() {
    use g++
    AICPU_SCHEDULE=lazy debug waits 'break works' run 'shell sleep 5' continue
    expect_in_order "Breakpoint 1, works" "result 0"
}

tap_main "$@"
