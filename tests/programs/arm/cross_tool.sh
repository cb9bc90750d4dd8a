#!/usr/bin/env bash
# Libraries for the AI CPU, built from plain C and C++ by aarch64-target-linux-gnu-g++.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/arm/library
tools=$AICPU_TEST_PREFIX/share/aicpu/cann/toolkit/toolchain/hcc/bin/aarch64-target-linux-gnu

# The host exports its variables, as one that loads plug-ins often does.
build_host() {
    quietly aicpu-cc -rdynamic "$sources/host.c" -o host
}

# expect_run SCENARIO OUTPUT
expect_run() {
    quietly ./host ./libkernels.so "$1"
    expect_stdout "$2"
}

expect_the_checker_knows_the_library() {
    build_host
    expect_run globals "0 42"
    expect_run flag "0 7"
    run ./host ./libkernels.so race
    expect_status 66
    expect_stderr_has "aicpu: error: race: "
    expect_stderr_has "$(place entries.cpp "= shared_static()")"
    run ./host ./libkernels.so host_global
    expect_status 66
    expect_one_error host-pointer
    expect_stderr_has "a global of the host's"
}

test_as_the_compiler_of_cmake() {
    quietly cmake -S "$sources" -B . -DCMAKE_{C_COMPILER="$tools-gcc",CXX_COMPILER="$tools-g++"} \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
    quietly cmake --build .
    build_host
    expect_run globals "0 42"
    expect_run flag "0 7"
    run ./host ./libkernels.so fault
    expect_stdout "first failed, 0 0"
    quietly aicpu-lint -p . "$sources/entries.cpp"
}

test_check_from_the_environment_with_cmake() {
    export AICPU_CC_FLAGS=--check
    quietly cmake -S "$sources" -B . -DCMAKE_{C_COMPILER="$tools-gcc",CXX_COMPILER="$tools-g++"}
    quietly cmake --build .
    expect_the_checker_knows_the_library
}

test_check_with_gcc_and_a_stripped_library() {
    export AICPU_CC_FLAGS=--check AICPU_CXX=g++
    quietly "$tools-gcc" -c "$sources/counter.c"
    quietly "$tools-g++" -shared "$sources/entries.cpp" counter.o -Wl,--gc-sections -o libkernels.so
    expect_the_checker_knows_the_library
    quietly "$tools-strip" libkernels.so
    expect_run globals "0 42"
}

# CMake then puts the host's compiler among the arguments, where g++ takes it for an unused object.
test_as_the_launcher_of_another_compiler() {
    run "$tools-g++" "$(command -v c++)" -c "$sources/counter.c" -o counter.o
    expect_status 0
    expect_stderr_has "is unused"
    run nm -C counter.o
    expect_stdout_has "T count()" # g++ reads a .c file as C++
}

test_it_answers_the_questions_of_a_configure_script() {
    quietly "$tools-gcc" -dM -E - </dev/null
    expect_stdout_has "__CHAR_UNSIGNED__ 1"
    quietly "$tools-g++" -dumpfullversion
    expect_stdout "$(c++ -dumpfullversion)"
    echo 'int f();' >probe.cpp # only clang knows the flag below
    run "$tools-g++" -Wshadow-all -c probe.cpp
    expect_status 1
}

tap_main "$@"
