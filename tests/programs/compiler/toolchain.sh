#!/usr/bin/env bash
# What a build that was written for the vendor's toolchain meets, and the rest of the installation.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

enter_project() {
    # shellcheck source=/dev/null
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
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

# write_spy NAME [PROGRAM]: a tool that notes its command in NAME.log, and runs it.
write_spy() {
    printf '#!/bin/sh\necho "$*" >>"%s"\nexec %s "$@"\n' "$PWD/$1.log" "${2-}" >"$1"
    chmod +x "$1"
}

# follow_the_vendors_settings GENERATOR
follow_the_vendors_settings() {
    enter_project
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
set(CMAKE_ASC_SOURCE_FILE_EXTENSIONS asc kern)
find_package(ASC REQUIRED)
project(settings LANGUAGES ASC)
set(CMAKE_ASC_LINKER_LAUNCHER "${CMAKE_SOURCE_DIR}/link launcher")
add_library(archive STATIC core.kern)
add_library(shared SHARED one.asc)
add_executable(demo main.asc)
target_link_libraries(demo archive shared)
END
    echo '__global__ __vector__ void k() {} void go() { k<<<1>>>(); }' >core.kern
    echo 'int one() { return 1; }' >one.asc
    echo '#include "acl/acl.h"
        void go(); int one();
        int main() { aclrtSetDevice(0); go(); return aclrtSynchronizeDevice() + one() - 1; }' >main.asc
    write_spy "compile launcher"
    write_spy "link launcher"
    write_spy archiver ar
    write_spy linker g++
    quietly cmake -B build -G "$1" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DCMAKE_ASC_COMPILER_LAUNCHER="$PWD/compile launcher;env;NOTE=a \"b\"" \
        -DCMAKE_ASC_COMPILER_AR="$PWD/archiver" -DCMAKE_ASC_FLAGS=--cce-auto-sync=off
    quietly cmake --build build -j2
    quietly env -u LD_LIBRARY_PATH build/demo
    expect_equal "$(grep -c '^env NOTE=a "b" .*bisheng .* -O0 -g ' "compile launcher.log")" 3
    expect_equal "$(grep -c bisheng "link launcher.log")" 2
    grep -q core.kern archiver.log
    quietly aicpu-lint -p build

    quietly cmake -B build -DCMAKE_ASC_COMPILER_LINKER="$PWD/linker"
    quietly cmake --build build -j2
    expect_equal "$(wc -l <linker.log)" 2
    quietly env -u LD_LIBRARY_PATH build/demo

    run cmake -B build -DCMAKE_ASC_STANDARD=14 -DCMAKE_ASC_ENABLE_SIMT=ON
    expect_status 0
    expect_stderr_has "CMAKE_ASC_STANDARD is 14"
    run cmake --build build --target shared
    expect_failure
    grep -qF -- "--enable-simt -std=gnu++14" "compile launcher.log"

    run cmake -B other -G "$1" -DCMAKE_ASC_COMPILER=/no/bisheng
    expect_failure
    expect_stderr_has "CMAKE_ASC_COMPILER is '/no/bisheng', which does not exist"
}

test_the_vendors_cmake_settings_with_make() {
    follow_the_vendors_settings "Unix Makefiles"
}

test_the_vendors_cmake_settings_with_ninja() {
    follow_the_vendors_settings Ninja
}

test_the_cross_tools_build_a_library_that_runs_here() {
    enter_project
    local tools=$ASCEND_HOME_PATH/toolkit/toolchain/hcc/bin/aarch64-target-linux-gnu
    echo '#include "aicpu_api.h"
        extern "C" int sum() { return char(-1); }' >sum.cpp
    echo '#include "acl/acl.h"
        int sum(void);
        int main(void) { return aclInit(NULL) || sum() != 255; }' >main.c
    quietly "$tools-g++" -fPIC -c sum.cpp
    quietly "$tools-ar" rcs libsum.a sum.o
    quietly "$tools-g++" -shared -Wl,--whole-archive libsum.a -Wl,--no-whole-archive -o libsum.so
    quietly "$tools-strip" libsum.so
    quietly "$tools-gcc" -c main.c
    quietly gcc main.o ./libsum.so "$ASCEND_HOME_PATH/lib64/libacl_rt_impl.so"
    quietly ./a.out
}

test_headers_bring_the_standard_ones_that_programs_count_on() {
    local header code
    while IFS='|' read -r header code; do
        printf '#include "%s"\nvoid f(char *p, ...) { %s; }\n' "$header" "$code" >use.asc
        quietly aicpu-cc --no-lint -fsyntax-only use.asc
    done <<'TABLE'
acl/acl.h|free(malloc(8))
kernel_operator.h|free(malloc(8)); puts(p)
aicpu_api.h|va_list list; va_start(list, p); vsnprintf(p, 8, "", list); va_end(list); free(p)
tiling/tiling_api.h|std::vector<std::string> v; std::cout << std::max(1, 2); memcpy_s(p, 1, p + 1, 1)
TABLE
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
    # These are for the script of gdb, and for aicpu's other libraries.
    expect_equal "$(comm -13 declared exported)" \
        "$(printf 'aicpu_abi_%s\n' debug_{break,has_script,lag,stops,thread} services{,_2})"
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
