#!/usr/bin/env bash
# Operator classes in a project's own gtest suite: with aicpu-cc, under --check, and with plain g++.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/operators
cann=$AICPU_TEST_PREFIX/share/aicpu/cann

# suite [FLAG]: prints the path of the suite, which the first case to need it builds with the flag.
suite() {
    local program=$TAP_SCRIPT_DIR/suite${1-}
    [[ -x $program ]] || env -C "$sources" aicpu-cc "$@" -Wall -Wextra -Werror \
        {right,wrong,unit_tests}.cpp -lgtest_main -lgtest -o "$program"
    echo "$program"
}

on_one_cpu() {
    taskset --cpu-list "$(taskset --cpu-list --pid $$ | grep -oP ': \K\d+')" "$@"
}

# expect_right_tests_pass COMMAND...
expect_right_tests_pass() {
    run "$@" --gtest_filter='Right.*'
    expect_status 0
    expect_stdout_has "[  PASSED  ] 10 tests."
    expect_stderr_lacks aicpu:
}

# check_mistake NAME KIND: on one CPU, the checker makes one report, and the test itself passes.
check_mistake() {
    MISTAKE=$1 run on_one_cpu "$(suite --check)" --gtest_filter=Wrong.Runs
    expect_status 66
    expect_stdout_has "[  PASSED  ] 1 test."
    expect_one_error "$2"
}

test_the_suite_passes_and_only_errors_are_logged() {
    expect_right_tests_pass "$(suite)"
    expect_stderr_has "[ERROR] $(place right.cpp "is not supported"): DT_FLOAT is not supported, 7"
    expect_stderr_lacks "[INFO]"
    ASCEND_GLOBAL_LOG_LEVEL=1 expect_right_tests_pass "$(suite)"
    expect_stderr_has "adding in the shape 2, 3"
    ASCEND_GLOBAL_LOG_LEVEL=4 quietly "$(suite)" --gtest_filter='Right.*'
}

test_a_fault_or_an_exception_in_a_range_fails_only_its_run() {
    MISTAKE=fault run "$(suite)" --gtest_filter=Wrong.Runs --gtest_repeat=2
    expect_status 0
    expect_stderr_has "aicpu: error: kernel: Wrong failed: segmentation fault (SIGSEGV) at address 0x0, in range [4, 8) of ParallelFor
  at $(place wrong.cpp "// faults")
  called at $(place unit_tests.cpp "// runs Wrong")"
    MISTAKE=throw AICPU_STRICT=1 run "$(suite)" --gtest_filter=Wrong.Runs
    expect_status 66
    expect_stderr_has "Wrong failed: uncaught exception: no such row, in range [0, 4)"
}

test_the_checker_reports_no_right_operator() {
    expect_right_tests_pass "$(suite --check)"
    expect_right_tests_pass on_one_cpu "$(suite --check)"
    MISTAKE=fault run "$(suite --check)" --gtest_filter='Wrong.Runs:Right.Sums*' --gtest_repeat=2
    expect_status 0
    expect_equal "$(grep -c '^aicpu: ' <<<"$stderr")" 2
}

test_the_checker_names_the_tensor_that_is_overrun() {
    AICPU_CHECK_REPORT=report.json check_mistake read-past out-of-bounds
    expect_stderr "aicpu: error: out-of-bounds: kernel Wrong reads past the end of its input 0 \"x\"
  kernel Wrong reads 4 bytes at $(place wrong.cpp "// reads past")
    called at $(place unit_tests.cpp "// runs Wrong")
  at offset 32 of the 32 bytes of input 0 \"x\"
  cure: stay within the tensor's 32 bytes, or give it a shape of at least 36"
    expect_equal "$(jq -c '.reports[0].tensor' report.json)" '{"title":"input 0 \"x\"","size":32,"offset":32}'
    check_mistake read-before out-of-bounds
    expect_stderr_has 'reads before the start of its input 0 "x"'
    check_mistake write-past out-of-bounds
    expect_stderr_has 'range [4, 8) of kernel Wrong writes past the end of its output 0 "y"'
    check_mistake copy-past out-of-bounds
}

test_the_checker_finds_a_race_between_ranges_in_a_tensor() {
    check_mistake same-element race
    expect_stderr_has "range [4, 8) of kernel Wrong writes memory that range [0, 4) of kernel Wrong writes"
    expect_stderr_has "writes 4 bytes at $(place wrong.cpp "// same element")"
    expect_stderr_has 'at offset 0 of the 32 bytes of output 0 "y"'
    expect_stderr_has "cure: have each range write only the elements from its own begin"
    MISTAKE=neighbour run on_one_cpu "$(suite --check)" --gtest_filter=Wrong.Runs
    expect_stderr_has "cure: a range cannot use what another writes"
}

test_the_checker_finds_a_race_between_ranges_on_any_variable() {
    for mistake in local member heap static nested; do
        check_mistake $mistake race
        expect_stderr_has "use a std::atomic or a std::mutex"
        MISTAKE=$mistake run "$(suite --check)" --gtest_filter=Wrong.Runs
        expect_one_error race
    done
}

# As operator projects build their tests: the archives go whole into a library and into the program.
test_plain_gxx_builds_the_suite_from_the_install_tree() {
    local context=$cann/pkg_inc/aicpu_common/context
    local flags=(-std=c++14 -fPIC -fvisibility=hidden -fvisibility-inlines-hidden -fsanitize=address
        -Wall -Werror -DEigen=ascend_Eigen -I"$cann"/include{,/aicpu} -I"$context"{,/common,/cpu_proto,/utils})
    local archives=("-Wl,--as-needed,--whole-archive" "$cann"/lib64/lib{aicpu_context_host,aicpu_nodedef_host,host_ascend_protobuf}.a
        "-Wl,--no-whole-archive,-Bsymbolic" -L"$cann/lib64" -lc_sec)
    quietly g++ "${flags[@]}" -isystem /usr/include/eigen3 -c "$sources/with_eigen.cpp"
    quietly g++ "${flags[@]}" -shared "${archives[@]}" "$sources"/{right,wrong}.cpp with_eigen.o -o libkernels.so
    quietly g++ "${flags[@]}" "$sources/unit_tests.cpp" "${archives[@]}" -Wl,--no-as-needed ./libkernels.so \
        -lgtest_main -lgtest -o suite
    export LD_LIBRARY_PATH=$cann/lib64
    expect_right_tests_pass ./suite
    MISTAKE=none quietly ./suite --gtest_filter='WithEigen.*:Wrong.*'
    expect_stdout_has "[  PASSED  ] 2 tests."
}

test_an_unloaded_library_takes_its_operators_along() {
    quietly aicpu-cc -O1 -shared -fPIC -fvisibility=hidden -fno-gnu-unique "$sources/wrong.cpp" -o libwrong.so
    # Were libstdc++ loaded along with the library, it would keep that loaded.
    quietly aicpu-cc "$sources/unload.c" -Wl,--no-as-needed -lstdc++ -o unload
    quietly ./unload ./libwrong.so
    expect_stdout $'loaded, registered\ngone, unknown\nloaded, registered\ngone, unknown'
}

test_other_programs_keep_their_own_headers_and_do_not_load_the_library() {
    mkdir first last
    echo '#define OWN_LOG 3' >first/log.h
    echo '#define OWN_STATUS 4' >last/status.h
    printf '#include <log.h>\n#include "status.h"\nint main() { return OWN_LOG + OWN_STATUS; }\n' >main.asc
    quietly aicpu-cc -isystem first -idirafter last main.asc -lnnopbase -o main
    run ./main
    expect_status 7
    run readelf --dynamic main
    expect_stdout_lacks libaicpu-operator
}

tap_main "$@"
