#!/usr/bin/env bash
# aicpu-cc as a compiler: its flags, its files, its errors and what it leaves behind.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

# A program that prints 42. Its launch is in a header.
write_program() {
    mkdir -p inc temporary
    export TMPDIR=$PWD/temporary
    cat >k.aicpu <<'END'
#include "aicpu_api.h" // 内核
__global__ __aicpu__ uint32_t k(int *n)
{
    AscendC::printf("%d\n", *n);
}
END
    cat >inc/launch.h <<'END'
#pragma once
extern __global__ __aicpu__ uint32_t k(int *n);
#define LAUNCH(n) \
    k<<<1, nullptr, nullptr>>>(&n, sizeof n) /* 启动 */
END
    cat >main.asc <<'END'
#include "acl/acl.h"
#include "inc/launch.h"
int main()
{
    int n = 42;
    aclrtSetDevice(0);
    LAUNCH(n);
    return aclrtSynchronizeStream(nullptr);
}
END
}

expect_42() {
    quietly "${1:-./demo}"
    expect_stdout 42
}

expect_nothing_left() {
    expect_equal "$(find . -name demo -o -name '*.o' -o -path './temporary/*')" ""
}

build() { quietly aicpu-cc -Wno-return-type "$@"; }

test_files_as_editors_save_them() {
    write_program
    sed -i -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r/' k.aicpu main.asc inc/launch.h
    mkdir "项目 one"
    mv k.aicpu main.asc inc "项目 one"
    build "项目 one"/{k.aicpu,main.asc} -o "my demo"
    expect_42 "./my demo"
}

test_a_launch_in_a_header_that_is_found_otherwise() {
    write_program
    sed -i "s|inc/launch.h|$PWD/inc/launch.h|" main.asc
    build k.aicpu main.asc -o demo
    expect_42
    sed -i 's|".*launch.h"|<launch.h>|' main.asc
    CPATH=inc build k.aicpu main.asc -o demo
    expect_42
}

test_gbk_comments() {
    write_program
    for file in k.aicpu inc/launch.h; do
        iconv -f UTF-8 -t GBK "$file" >converted
        mv converted "$file"
    done
    build k.aicpu main.asc -o demo
    expect_42
}

test_errors_point_at_the_users_line_and_column() {
    write_program
    printf '%s\n' 'inline void go(int n)' '{' '    k<<<1, nullptr, strem>>>(&n, 4);' '}' >>inc/launch.h
    run aicpu-cc k.aicpu main.asc -o demo
    expect_status 1
    expect_stderr_has "inc/launch.h:7:21: error:"
    expect_stderr_has "    k<<<1, nullptr, strem>>>(&n, 4);"
    expect_stderr_lacks "$TMPDIR"
    expect_nothing_left
}

test_a_malformed_launch_is_explained() {
    write_program
    echo 'void f() { k<<<1, nullptr, nullptr>>(0, 0); }' >>main.asc
    run aicpu-cc k.aicpu main.asc -o demo
    expect_status 1
    expect_stderr_has "main.asc:10:13: error: this '<<<' has no matching '>>>'"
    expect_nothing_left
}

test_an_interrupted_compile_leaves_nothing() {
    write_program
    mkfifo started never
    # A back end that has begun its output, and then hangs.
    cat >slow <<'END'
#!/bin/bash
[[ $1 == --version ]] && exit
touch "$TMPDIR/scratch" main.o
echo >started
exec cat never
END
    chmod +x slow
    AICPU_CXX=$PWD/slow aicpu-cc -c main.asc &
    read -r <started
    kill -TERM $!
    run wait $!
    expect_status 143
    expect_nothing_left
}

test_parallel_calls_in_one_folder() {
    write_program
    seq 4 | xargs -P4 -I{} aicpu-cc -Wno-return-type k.aicpu main.asc -o demo{}
    for n in 1 2 3 4; do
        expect_42 "./demo$n"
    done
    expect_nothing_left
}

test_an_output_never_replaces_a_source() {
    write_program
    cp k.aicpu saved
    run aicpu-cc main.asc -o k.aicpu
    expect_status 1
    expect_stderr_has "would overwrite a source"
    cmp k.aicpu saved
}

test_a_missing_file_or_back_end_is_named() {
    run aicpu-cc nowhere.aicpu
    expect_status 1
    expect_stderr_has "nowhere.aicpu: No such file"
    AICPU_CXX=no-such-compiler run aicpu-cc nowhere.aicpu
    expect_status 1
    expect_stderr_has "no-such-compiler"
}

test_dependencies_name_the_users_files() {
    write_program
    build -c main.asc -MMD -MT target -MF main.d
    run cat main.d
    expect_stdout_has "target:"
    expect_stdout_has " main.asc"
    expect_stdout_has "inc/launch.h"
    expect_stdout_lacks "$TMPDIR"
}

test_the_vendors_flags_and_libraries() {
    write_program
    mv k.aicpu k.cpp
    mv main.asc main.cc
    build -c -x aicpu k.cpp --cce-aicpu-L/none --cce-aicpu-laicpu_api --cce-aicpu-sysroot=/none \
        --cce-aicpu-toolkit-path=/none --gcc-toolchain=/none -isystem /none --std=c++14
    build -xasc main.cc -x none k.o --npu-arch=dav-3510 --cce-auto-sync=off -o demo \
        -mllvm -cce-aicore-stack-size=0x8000 -fcolor-diagnostics -ferror-limit=5 \
        -lascendcl -lruntime -lc_sec -Wl,--as-needed
    expect_42
}

test_unknown_vendor_flags_and_architectures() {
    write_program
    run aicpu-cc --cce-new --cce-new k.aicpu main.asc -o demo
    expect_status 0
    expect_stderr "aicpu-cc: warning: ignoring the unknown flag '--cce-new'"
    run aicpu-cc --npu-arch=dav-9 -c k.aicpu
    expect_failure
    expect_stderr_has "dav-2201, dav-3510, dav-3002, dav-2002, dav-1001"
}

test_a_dry_run_and_preprocessing_make_no_file() {
    write_program
    echo kept >demo
    local before
    before=$(ls)
    run aicpu-cc '-###' -MD k.aicpu main.asc -o demo
    expect_status 0
    expect_stderr_has __AICPU_DEVICE_FILE__
    expect_stderr_has -laicpu
    quietly aicpu-cc -E main.asc
    expect_stdout_has '"main.asc"'
    expect_equal "$(ls) $(<demo)" "$before kept"
}

test_an_archive_and_appended_flags() {
    write_program
    AICPU_CC_FLAGS="-O2 '-DUNUSED=a b' -lib" build k.aicpu -o libk.a
    echo "main.asc -L. -lk" >flags
    build @flags -o demo
    expect_42
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
