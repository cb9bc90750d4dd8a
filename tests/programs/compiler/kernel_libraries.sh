#!/usr/bin/env bash
# The older CMake style: ascendc_library, its helper commands, and the generated headers.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

enter_toolchain() {
    # shellcheck source=/dev/null
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
}

# configure_project GENERATOR TYPE STRING_ABI
configure_project() {
    enter_toolchain
    cp -R "$AICPU_TEST_SOURCE/tests/programs/sources/kernel-libraries" "my project"
    chmod -R u+w "my project"
    cd "my project" || exit
    quietly cmake -B build -G "$1" -DTYPE="$2" -DABI="$3" -DSOC_VERSION=ascend910b1 -DRUN_MODE=npu \
        -DCMAKE_BUILD_TYPE=Debug -DCMAKE_INSTALL_PREFIX=out
}

# build_and_expect FIRST_RESULT
build_and_expect() {
    quietly cmake --build build -j2
    local log=$stdout
    quietly env -u LD_LIBRARY_PATH build/host/demo
    expect_stdout "$1 -12 6 0 16777216 0 16777216 end"
    quietly cmake --build build
    for step in Finding Writing Building Linking; do
        expect_stdout_lacks "$step"
    done
    stdout=$log
}

# follow_changes GENERATOR TYPE STRING_ABI SUFFIX
follow_changes() {
    configure_project "$@"
    touch kernels/extra.h
    echo '#include "extra.h"' >>kernels/plain.cpp
    build_and_expect 70
    quietly env -u LD_LIBRARY_PATH build/host/from_c
    expect_stdout 2.5

    rm kernels/extra.h
    sed -i /extra.h/d kernels/plain.cpp
    build_and_expect 70

    sed -i 's/FACTOR 10/FACTOR 20/' kernels/include/shape.h
    build_and_expect 140
    expect_stdout_lacks scratch.cpp
    expect_stdout_lacks main.cpp

    # A host that kept the old declaration would pass the count in the wrong register.
    sed -i 's/COUNT_TYPE uint32_t/COUNT_TYPE double/' kernels/include/shape.h
    sed -i 's/out\[i\]/out[(int)i]/' kernels/plain.cpp
    build_and_expect 140
    expect_stdout_has main.cpp

    quietly cmake --install build
    expect_equal "$(cd out && echo lib/* include/scratch/acl*)" \
        "lib/libplain.$4 lib/libscratch.a include/scratch/aclrtlaunch_moved.h"
    [[ ! -e out/include/plain/aclrtlaunch_generic.h ]] || fail "a template has a header"

    sed -i '/^FILL(float)/d' kernels/plain.cpp
    run cmake --build build --target from_c
    expect_failure
    [[ $stdout$stderr == *"aclrtlaunch_fill_float.h: No such file"* ]] || fail "the header stayed"
}

test_static_libraries_under_make() {
    follow_changes "Unix Makefiles" STATIC 0 a
}

test_a_shared_library_under_ninja() {
    follow_changes Ninja SHARED 1 so
}

test_the_checker_sees_the_kernels() {
    configure_project Ninja STATIC 1
    AICPU_CC_FLAGS=--check build_and_expect 70
    run build/host/demo overflow
    expect_status 66
    expect_stderr_has "kernel fill_int64_t writes past the end of an allocation"
    expect_stderr_has "launched at $PWD/kernels/plain.cpp:16"
}

test_each_place_has_the_commands_and_they_name_mistakes() {
    enter_toolchain
    touch k.cpp
    for place in . tools compiler "$(uname -m)-linux"; do
        cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.16)
project(places NONE)
include("$ASCEND_HOME_PATH/$place/tikcpp/ascendc_kernel_cmake/ascendc.cmake")
ascendc_fatbin_library(kernels \${FILES})
ascendc_compile_options(\${NAME} PRIVATE -g)
message(STATUS "root: \${ASCEND_CANN_PACKAGE_PATH}")
END
        quietly cmake -B build -DFILES=k.cpp -DNAME=kernels
        expect_stdout_has "root: $ASCEND_HOME_PATH"
    done
    run cmake -B build -DSOC_VERSION=Ascend1
    run cmake --build build
    expect_stderr_has "unknown chip 'Ascend1'"
    run cmake -B build -DNAME=other
    expect_stderr_has "there is no target named 'other'"
    run cmake -B build -DFILES=
    expect_stderr_has "has no source files"
    run cmake -B build -DRUN_MODE=gpu
    expect_stderr_has "RUN_MODE is 'gpu'"
}

test_the_helper_commands_serve_ordinary_targets() {
    enter_toolchain
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
find_package(ASC REQUIRED)
project(helpers LANGUAGES ASC)
add_executable(demo main.asc)
ascendc_compile_definitions(demo PRIVATE -DONE=1 TWO=2)
ascendc_include_directories(demo PRIVATE more)
ascendc_compile_options(demo PRIVATE -mllvm -cce-a -mllvm -cce-b -DFOUR=4)
END
    mkdir more
    echo '#define THREE 3' >more/three.h
    printf '#include "three.h"\nint main() { return ONE + TWO + THREE + FOUR; }\n' >main.asc
    quietly cmake -B build
    quietly cmake --build build
    run build/demo
    expect_status 10
}

test_kernels_that_share_a_name_are_named() {
    printf '\xef\xbb\xbf__global__ __aicore__ void k(int) {}\r\n' | tee one.cpp >two.cpp
    printf '__global__ __aicore__ void twice(%s) {}\n' int float >>two.cpp
    quietly aicpu-stubs library one.cpp one.asc
    run aicpu-stubs library two.cpp two.asc
    expect_status 0
    expect_stderr_has "two.cpp:2: warning: only <<<>>> can launch twice, because another function"
    run aicpu-stubs headers . one.asc.json two.asc.json
    expect_status 1
    expect_stderr_has "two.cpp both define a kernel named k"
    run aicpu-stubs library one.asc one.asc
    expect_stderr_has "must not be the source"
}

tap_main "$@"
