#!/usr/bin/env bash
# AI Core binaries: ascendc_fatbin_library builds one, and a host in plain C loads it.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/core-binary

# use_binary FLAGS: sets $host and $binary. The first case to come here builds them for the rest.
use_binary() {
    # shellcheck source=/dev/null
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
    local folder="$TAP_SCRIPT_DIR/with flags$1"
    host=$TAP_SCRIPT_DIR/host binary=$folder/out/fatbin/kernels/kernels.o
    [[ -x $host ]] || quietly cc -g "$sources/main.c" -I"$ASCEND_HOME_PATH/include" -lacl_rt -o "$host"
    [[ ! -f $binary ]] || return 0
    quietly cmake -S "$sources" -B "$folder" -G Ninja -DCMAKE_INSTALL_PREFIX="$folder/out"
    AICPU_CC_FLAGS=$1 quietly cmake --build "$folder" --target install
}

test_each_form_of_launch_under_each_schedule() {
    use_binary ""
    cp "$binary" kernels.o
    for schedule in eager lazy random:1; do
        AICPU_SCHEDULE=$schedule quietly "$host" kernels.o right
        expect_stdout "done"
    done
    run readelf --dynamic "$host" "$AICPU_TEST_PREFIX/lib/libaicpu.so"
    expect_stdout_has libaicpu.so
    expect_stdout_lacks aicore
}

test_time_limits_and_core_limits_apply() {
    use_binary ""
    run "$host" "$binary" time_limit
    expect_stdout "done"
    expect_stderr_has "outran its time limit"
    run "$host" "$binary" core_limit
    expect_stdout "done"
    expect_stderr_has "a resource limit allows 1"
}

test_the_checker_passes_right_launches_and_names_a_wrong_one() {
    use_binary --check
    AICPU_CHECK=1 quietly "$host" "$binary" right
    expect_stdout "done"
    AICPU_CHECK=1 run "$host" "$binary" overflow
    expect_status 66
    expect_stderr_has "of kernel mix writes past the end of an allocation"
    expect_stderr_has "kernels.cpp:28"
}

# refuses FILE TEXT
refuses() {
    run "$host" "$1" right
    expect_status 1
    expect_stderr_has "aicpu: error: binary: aclrtBinaryLoadFromFile failed (100003)"
    expect_stderr_has "$2"
}

test_other_files_are_refused_with_the_reason() {
    use_binary ""
    cp "$binary" npu.o
    printf '\x29\x10' | dd of=npu.o bs=1 seek=18 conv=notrunc status=none
    refuses npu.o "npu.o holds code for an NPU"
    expect_stderr_has ascendc_fatbin_library
    echo 'int x;' >x.c
    quietly cc -c x.c
    refuses x.o "a host's object"
    quietly cc -shared x.c -o x.so
    refuses x.so "no AI Core binary"
    refuses x.c "not an ELF file"
    head -c 2000 "$binary" >short.o
    refuses short.o "cut short"
    refuses absent.o "No such file"
}

tap_main "$@"
