#!/usr/bin/env bash
# Operator classes on a stream, through the two phases of an aclnn call.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/operators
cross=$AICPU_TEST_PREFIX/share/aicpu/cann/toolkit/toolchain/hcc/bin/aarch64-target-linux-gnu-g++
unset AICPU_KERNEL_PATH ASCEND_CUSTOM_OPP_PATH ASCEND_OPP_PATH ASCEND_HOME_PATH

# Each prints the path of something that the first case to need it builds.

# The kernels are linked in.
checked() {
    local program=$TAP_SCRIPT_DIR/checked
    [[ -x $program ]] || env -C "$sources" aicpu-cc --check {right,wrong,wrappers,main}.cpp -o "$program"
    echo "$program"
}

# It has no kernels.
host() {
    local program=$TAP_SCRIPT_DIR/host
    [[ -x $program ]] || env -C "$sources" aicpu-cc -Wall -Wextra -Werror {wrappers,main}.cpp -o "$program"
    echo "$program"
}

# kernels NAME: the library that holds NAME.cpp.
kernels() {
    local library=$TAP_SCRIPT_DIR/lib$1.so
    [[ -f $library ]] || env -C "$sources" "$cross" -shared -fPIC -fvisibility=hidden -fno-gnu-unique "$1.cpp" -o "$library"
    echo "$library"
}

# make_package FOLDER NAME TYPE...: a package which says that the types are in the library NAME.
make_package() {
    mkdir -p "$1"/op_impl/cpu/{config,aicpu_kernel/impl}
    cp "$(kernels "$2")" "$1/op_impl/cpu/aicpu_kernel/impl"
    jq -n --arg so "lib$2.so" '[$ARGS.positional[] | {(.): {opInfo: {kernelSo: $so, functionName: "RunCpuKernel"}}}] | add' \
        --args "${@:3}" >"$1/op_impl/cpu/config/cust_aicpu_kernel.json"
}

use_packages() {
    make_package one right Add Sum Describe
    make_package two wrong Wrong
    export ASCEND_CUSTOM_OPP_PATH=$PWD/absent::$PWD/one:$PWD/two
}

expect_right_results() {
    quietly "$1" strided
    expect_stdout "103 2 107 4 104 6 108 8 105 10 109 12 |"
    quietly "$1" sums
    expect_stdout "20100 20100 20100 20100 20100 20100 |"
    AICPU_SOC=Ascend910B1 quietly "$1" attributes
    expect_stdout "24 0.5 1 Ascend910B1 DT_UINT8 64 0"
    quietly "$1" graph
    expect_stdout $'1 2 3 4 |\n304 305 306 307 |'
}

test_operators_from_packages_run_under_each_schedule() {
    use_packages
    for schedule in eager lazy random:1; do
        AICPU_STRICT=1 AICPU_SCHEDULE=$schedule expect_right_results "$(host)"
    done
}

test_linked_operators_run_and_the_checker_reports_nothing() {
    expect_right_results "$(checked)"
}

test_a_package_is_checked_under_a_host_that_is_not() {
    make_package package right Add Sum Describe
    AICPU_CC_FLAGS=--check quietly "$cross" -O2 -shared -fPIC -fvisibility=hidden "$sources/right.cpp" \
        -o package/op_impl/cpu/aicpu_kernel/impl/libright.so
    AICPU_CHECK=1 ASCEND_CUSTOM_OPP_PATH=package expect_right_results "$(host)"
}

test_the_timeline_names_each_operator() {
    use_packages
    AICPU_TRACE=trace.json quietly "$(host)" strided
    expect_equal "$(jq -r '.. | objects | select(.ph == "X" and .cat == "kernel").name' trace.json | xargs)" "Contiguous Add Add ViewCopy"
}

test_a_failure_is_the_task_s_and_names_the_call() {
    use_packages
    run "$(host)" wrong fault
    expect_stdout 507018
    expect_stderr_has "aicpu: error: kernel: Wrong failed: segmentation fault (SIGSEGV) at address 0x0, in range [4, 8) of ParallelFor
  at $(place wrong.cpp "// faults")
  launched at $(place main.cpp "// launches Wrong") on stream"
    run "$(host)" wrong throw
    expect_stdout 507018
    expect_stderr_has "Wrong failed: uncaught exception: no such row"
    run "$(host)" wrong unheard-of
    expect_stdout 507018
    expect_stderr_has "Wrong failed: it returned 1"
}

test_the_checker_names_a_tensor_as_the_wrapper_does() {
    for scenario in wrong wrong_in_a_pool; do
        run "$(checked)" $scenario write-past
        expect_status 66
        expect_one_error out-of-bounds
        expect_stderr_has 'range [4, 8) of kernel Wrong writes past the end of its output 0 "target"'
        expect_stderr_has "launched at $(place main.cpp "// launches Wrong") on stream"
    done
    quietly "$(checked)" wrong_in_a_pool none
    run "$(checked)" host_tensor
    expect_one_error host-pointer
    expect_stderr_has 'of input 0 "source"'
}

test_the_checker_finds_races_between_ranges_and_between_streams() {
    for mistake in same-element local member; do
        run "$(checked)" wrong $mistake
        expect_one_error race
        expect_stderr_has "range [4, 8) of kernel Wrong"
    done
    run "$(checked)" two_streams
    expect_one_error race
    expect_stderr_has "cure: record an event on stream"
}

test_mistakes_in_a_call_are_explained() {
    use_packages
    run "$(host)" no_workspace
    expect_stdout_has "gave 161002: aclnnAdd failed (161002): the call needs a workspace of"
    run "$(host)" wrong_type
    expect_stdout_has "aclnnAddGetWorkspaceSize failed (161002): x has the type DT_FLOAT, which is not among [DT_INT32]"
    run "$(host)" lacking names
    expect_stdout_has "Lacking has 2 names in OP_ATTR_NAMES, but 1 values"
    run "$(host)" not_contiguous
    expect_status 0
    expect_equal "$(grep -c "warning: aclnn: Wrong gets the tensor .source., which is not contiguous" <<<"$stderr")" 1
}

test_what_aicpu_lacks_fails_by_name() {
    for pair in "aicore:aclnn calls of AI Core kernels, such as that of Lacking" \
        "cast:the built-in operator l0op::Cast" "transpose:the built-in operator l0op::Transpose"; do
        run "$(host)" lacking "${pair%%:*}"
        expect_status 1
        expect_stderr_has "aicpu: error: aclnn: aclnnLackingGetWorkspaceSize failed: aicpu lacks ${pair#*:}"
    done
    run "$(host)" lacking kernel
    expect_stdout_has "gave 561003"
    expect_stderr_has "there is no kernel for the operator Lacking"
}

test_installed_packages_count_in_the_order_of_their_priority() {
    make_package opp/vendors/hollow right Wrong
    make_package opp/vendors/whole wrong Wrong
    printf '\xEF\xBB\xBFload_priority = absent, whole,hollow\r\n' >opp/vendors/config.ini
    ASCEND_OPP_PATH=opp quietly "$(host)" wrong none
    echo load_priority=hollow,whole >opp/vendors/config.ini
    ASCEND_HOME_PATH=. run "$(host)" wrong none
    expect_stderr_has "libright.so does not register the operator Wrong"

    mkdir build
    find opp/vendors/whole -type f -exec cp {} build \;
    ASCEND_HOME_PATH=. AICPU_KERNEL_PATH=build quietly "$(host)" wrong none
}

test_a_broken_package_is_named() {
    use_packages
    rm two/op_impl/cpu/aicpu_kernel/impl/libwrong.so
    run "$(host)" wrong none
    expect_stdout_has "gave 561003"
    expect_stderr_has "libwrong.so"
    echo '{"Add": ' >one/op_impl/cpu/config/cust_aicpu_kernel.json
    run "$(host)" wrong none
    expect_stderr_has "one/op_impl/cpu/config/cust_aicpu_kernel.json:2:"
}

test_unloading_a_library_with_work_pending_loses_nothing() {
    quietly "$(host)" unloaded "$(kernels wrong)"
    expect_stdout "2 3 4 5 6 7 8 9 |"
}

tap_main "$@"
