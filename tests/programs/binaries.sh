#!/usr/bin/env bash
# A package of AI CPU kernels, built and loaded as the communication libraries do it: the cross
# compiler builds the kernels, the system's compiler builds the host, and an archive holds the
# libraries.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/binaries

# use_package FLAGS: sets $host and $json. The first case to come here builds them for the rest.
use_package() {
    # shellcheck disable=SC1091 # it is installed
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
    local package=$TAP_SCRIPT_DIR/package$1 libraries=aicpu_kernels_device
    local cross=$ASCEND_HOME_PATH/toolkit/toolchain/hcc/bin/aarch64-target-linux-gnu
    host=$TAP_SCRIPT_DIR/host json=$package/config/kernels.json
    [[ -x $host ]] || quietly cc -g "$sources/main.c" -I"$ASCEND_HOME_PATH/include" -lascendcl -o "$host"
    [[ ! -f $json ]] || return 0
    mkdir -p "$package"/{config,kernel} "$libraries"
    AICPU_CC_FLAGS=$1 quietly "$cross-gcc" -shared -fPIC "$sources/helper.c" \
        -Wl,-soname,libhelper.so -o "$libraries/libhelper.so"
    AICPU_CC_FLAGS=$1 quietly "$cross-g++" -g -shared -fPIC "$sources/kernels.cpp" \
        -L"$libraries" -lhelper -o "$libraries/libaicpu_kernels.so"
    tar -czf "$package/kernel/package.tar.gz" "$libraries"
    cp "$sources/kernels.json" "$json"
}

test_it_runs_under_each_schedule_and_shows_in_the_timeline() {
    use_package ""
    for schedule in eager lazy random:1; do
        AICPU_STRICT=1 AICPU_SCHEDULE=$schedule AICPU_TRACE=trace.json quietly "$host" "$json" right
        expect_stdout "102 204 204 408"
    done
    grep -q '"name": *"Scale"' trace.json || fail "the timeline does not name the kernel"
}

test_an_exception_fails_only_its_task() {
    use_package ""
    run "$host" "$json" throws
    expect_status 0
    expect_stdout "102 204 204 408"
    expect_equal "$(grep -c "Throw failed: uncaught exception: no such rank" <<<"$stderr")" 2
}

test_the_checker_passes_a_right_program() {
    use_package --check
    AICPU_CHECK=1 quietly "$host" "$json" right
    expect_stdout "102 204 204 408"
}

test_the_globals_of_a_needed_library_are_the_kernels_however_it_is_found() {
    use_package --check
    tar -xzf "${json%/*}/../kernel/package.tar.gz"
    LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$PWD/aicpu_kernels_device AICPU_CHECK=1 quietly "$host" "$json" right
    expect_stdout "102 204 204 408"
}

test_the_checker_finds_each_bug_at_its_line() {
    use_package --check
    AICPU_CHECK=1 run "$host" "$json" wrong
    expect_status 66
    expect_stderr_has "aicpu: error: race: "
    expect_stderr_has "$(place kernels.cpp "// writes")"
    expect_stderr_has "aicpu: error: uninitialized-read: aclrtReduceAsync"
    expect_stderr_has "aicpu: error: out-of-bounds: kernel Scale reads"
    expect_stderr_has "aicpu: error: host-pointer: kernel Scale reads a global of the host's"
    expect_stderr_has "$(place kernels.cpp "// reads")"
    expect_stderr_lacks "no line"
}

test_a_half_that_is_not_checked_draws_a_warning() {
    use_package --check
    run "$host" "$json" right
    expect_status 0
    expect_stderr_has "nothing is checked"
    expect_stderr_has "AICPU_CHECK=1"
    use_package ""
    AICPU_CHECK=1 run "$host" "$json" right
    expect_status 0
    expect_stderr_has "libaicpu_kernels.so in $TAP_SCRIPT_DIR/package/kernel/package.tar.gz was not built with --check"
}

tap_main "$@"
