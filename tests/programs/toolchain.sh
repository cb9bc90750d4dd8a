#!/usr/bin/env bash
# What a build that was written for the vendor's toolchain meets, and the rest of the installation.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

enter_project() {
    # shellcheck source=/dev/null
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
    unset MAKEFLAGS MAKELEVEL
    cp -R "$AICPU_TEST_SOURCE/tests/programs/sources/project" "my project"
    chmod -R u+w "my project"
    cd "my project" || exit
}

expect_programs_print() {
    for program in from_c linked_by_ASC linked_by_CXX; do
        quietly env -u LD_LIBRARY_PATH "build/$program"
        expect_stdout "two words: $1"
    done
}

# build_project GENERATOR BUILD_TYPE SUFFIX
build_project() {
    enter_project
    quietly cmake -B build -G "$1" -DCMAKE_BUILD_TYPE="$2" -DCMAKE_ASC_RUN_MODE=npu \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    quietly cmake --build build -j2
    expect_programs_print "42$3"
    grep -q -- --npu-arch=dav-3510 build/compile_commands.json

    quietly cmake --build build
    expect_stdout_lacks Building
    sed -i s/42/43/ include/answer.h
    quietly cmake --build build -j2
    expect_stdout_lacks launch.cpp
    expect_programs_print "43$3"

    quietly cmake build
    quietly aicpu-lint -p build
    sed -i 's/uint32_t answer/int answer/' launch.cpp
    run aicpu-lint -p build
    expect_status 1
    expect_stdout_has launch.cpp:3
}

test_cmake_with_make() {
    build_project "Unix Makefiles" Debug ""
}

test_cmake_with_ninja() {
    build_project Ninja Release ", released"
}

test_cmake_without_cxx_installs_and_links_instrumented_code() {
    enter_project
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
find_package(ASC REQUIRED)
find_package(AICPU REQUIRED)
project(alone LANGUAGES ASC AICPU)
find_library(MATHS m REQUIRED)
add_library(kernels SHARED hello.aicpu)
add_executable(demo main.asc hello.aicpu)
target_link_libraries(demo kernels)
install(TARGETS demo)
END
    cp "$AICPU_TEST_SOURCE"/examples/hello/* .
    cp "$AICPU_TEST_SOURCE/examples/check.h" ..
    quietly cmake -B build -G Ninja -DCMAKE_INSTALL_PREFIX=out -DCMAKE_AICPU_FLAGS=--coverage
    quietly cmake --build build --target install
    LD_LIBRARY_PATH=build quietly out/bin/demo
    expect_stdout_has "The host reads 42"
}

test_the_checker_through_cmake_with_either_linker() {
    enter_project
    sed -i 's/^    return 0;/    return *(volatile char *)argument;/; s/answer(void \*)/answer(void *argument)/' \
        kernels/answer.cpp
    sed -i 's/(nullptr, 0)/("", 0)/' launch.cpp
    quietly cmake -B build -G Ninja -DCMAKE_{ASC,AICPU}_FLAGS="--check --no-lint"
    quietly cmake --build build
    for program in from_c linked_by_ASC linked_by_CXX; do
        run env -u LD_LIBRARY_PATH "build/$program"
        expect_status 66
        expect_stderr_has "aicpu: error: out-of-bounds: kernel answer"
    done
}

test_a_makefile_written_by_hand() {
    enter_project
    quietly make
    quietly ./by_hand
    expect_stdout "two words: 42"
}

test_only_the_script_brings_the_vendors_names() {
    [[ ! -e $AICPU_TEST_PREFIX/bin/bisheng ]]
    enter_project
    local path=$PATH
    # shellcheck source=/dev/null
    . "$ASCEND_HOME_PATH/bin/setenv.bash"
    expect_equal "$PATH" "$path"
    quietly bisheng --version
    expect_stdout_has aicpu-cc
    expect_equal "$(find -L "$ASCEND_HOME_PATH" -type l)" ""
}

test_each_header_compiles_alone() {
    local root=$AICPU_TEST_PREFIX/include/aicpu flags=(-fsyntax-only -Wall -Wextra -Werror -pedantic)
    for header in "$root"/{acl/*.h,acl/*/*.h,aicpu/*.h,device/securec.h}; do
        gcc -std=c99 -x c -I"$root" "${flags[@]}" - <<<"#include \"$header\""$'\nint unit;'
    done
    for header in "$root"/{acl/*.h,acl/*/*.h,aicpu/*.h,device/{securec,aicpu_api}.h}; do
        g++ -std=c++14 -x c++ -I"$root" "${flags[@]}" - <<<"#include \"$header\""
    done
}

test_the_library_exports_only_public_names() {
    local library=$AICPU_TEST_PREFIX/lib/libaicpu.so
    objdump -p "$library" | grep -E 'SONAME +libaicpu\.so\.1$'
    grep -rohE '\w+' "$AICPU_TEST_PREFIX/include" | sort -u >declared
    nm -D --defined-only "$library" | sed -n 's/.* [^A] \(\w*\)@@AICPU_1$/\1/p' | sort >exported
    grep -qx aclInit exported
    expect_equal "$(comm -13 declared exported)" aicpu_abi_services # for the checker's library
}

test_the_man_pages_have_every_option() {
    for tool in aicpu-cc aicpu-lint; do
        sed 's/\\-/-/g' "$AICPU_TEST_PREFIX/share/man/man1/$tool.1" >page
        "$tool" --help | grep -oP '(?<= )--\w[\w-]*' >options
        while read -r option; do
            grep -qF -- "$option" page || fail "$tool.1 lacks $option"
        done <options
    done
}

tap_main "$@"
