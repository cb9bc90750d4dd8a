#!/usr/bin/env bash
# Builds and runs each example, and the README's program, with the commands that their pages give.
# shellcheck source=tests/support/pages.sh
. "$(dirname "$0")/../support/pages.sh"

# enter_example FOLDER: sets $command from its row of examples/README.md.
enter_example() {
    cp -R "$AICPU_TEST_SOURCE/examples" .
    chmod -R u+w examples
    cd "examples/$1" || exit
    command=$(awk -F '`' -v row="| [$1]" 'index($0, row) == 1 { print $(NF - 1) }' ../README.md)
    [[ -n $command ]] || fail "examples/README.md has no command for $1"
}

# build_example FOLDER: builds it with warnings as errors, and runs it under the checker and under
# each schedule.
build_example() {
    enter_example "$1"
    quietly bash -c "aicpu-cc --check ${command#* }"
    run ./demo
    expect_status 0
    expect_stderr_lacks aicpu:
    quietly bash -c "$command -Wall -Wextra -Werror"
    under_each_schedule ./demo
}

under_each_schedule() {
    for schedule in eager lazy random:{1..3}; do
        AICPU_STRICT=1 AICPU_SCHEDULE=$schedule run "$@"
        expect_status 0
    done
}

test_hello() {
    build_example hello
    quietly ./demo
    expect_stdout $'Hello from the AI CPU: adding 40 and 2\nThe host reads 42'
}

test_attention_plans_for_the_chosen_chip() {
    build_example attention
    quietly ./demo
    expect_stdout_has "over 20 cores"
    expect_stdout_has "Verified"

    AICPU_SOC=Ascend910B1 quietly ./demo
    expect_stdout_has "over 24 cores"
    expect_stdout_has "Verified"
}

test_pipeline() {
    build_example pipeline
    for workers in 1 4; do
        AICPU_WORKERS=$workers quietly ./demo
        expect_stdout_has "Verified"
    done
}

test_stepping() {
    build_example stepping
    expect_stderr_has "Passing: 2"

    sed -i /aclrtStreamWaitEvent\(/d test.asc
    aicpu-cc stages.aicpu test.asc -lcriterion -o demo
    run ./demo
    expect_stderr_has "Failing: 2"
}

test_tiling() {
    build_example tiling
    expect_stdout $'Verified, through an event\nVerified, through a flag'
}

test_matmul() {
    build_example matmul
    expect_stdout "Verified: 150 rows, on 10 cores"
}

test_flash_attention() {
    build_example flash-attention
    expect_stdout_has "Verified: attention over 347 tokens"
}

test_cube_to_vector() {
    build_example cube-to-vector
    expect_stdout "Verified: 1024 rows, in tiles of 128"
}

test_row_sums() {
    build_example row-sums
    expect_stdout "Verified: 50 row sums"
}

test_convolution() {
    build_example convolution
    expect_stdout "Verified: 64 pixels of 16 channels"
}

test_rmsnorm() {
    build_example rmsnorm
    expect_stdout_has "Verified: 100 rows"
}

test_masked_softmax() {
    build_example masked-softmax
    expect_stdout "Verified: 128 rows of 50"
}

test_arm() {
    build_example arm
    expect_stdout_has "Verified: 256 values have length 1"
}

test_the_shared_line_and_its_fix() {
    enter_example shared-line
    run bash -c "$command"
    expect_status 66
    expect_stderr_has "aicpu: error: shared-cache-line:"
    AICPU_CC_FLAGS=-DFIXED quietly bash -c "$command"
    expect_stdout "8 of 8 cores were counted"
}

test_cmake() {
    # shellcheck source=/dev/null
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
    enter_example cmake
    quietly bash -c "$command"
    expect_stdout_has "The host reads 42"
    rm -r build
    AICPU_CC_FLAGS=--check quietly bash -c "$command"
}

test_kernel_library() {
    # shellcheck source=/dev/null
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
    enter_example kernel-library
    AICPU_CC_FLAGS=--check quietly bash -c "$command"
    expect_stdout_has "Verified: 256 values"
    under_each_schedule build/demo
}

test_each_bug_in_the_gallery_has_its_report_and_its_fix() {
    enter_example bugs
    for source in *.asc; do
        # The programs for the AI Core have their kernels in their own files.
        sources=("$source")
        grep -q tiles.h "$source" || sources+=(kernels.aicpu)
        quietly aicpu-cc --check "${sources[@]}" -o demo
        # A race is found in either order, but the page shows one of them. This seed gives it.
        AICPU_SCHEDULE=random:1 run ./demo
        expect_status 66
        expect_equal "$(sed -E 's/0x[0-9a-f]+/0x…/' <<<"$stderr")" \
            "$(code_block examples/bugs/README.md "at $source:")"
        quietly aicpu-cc --check -DFIXED "${sources[@]}" -o demo
        quietly ./demo
    done
    expect_equal "$(code_block README.md "error: race:")" \
        "$(code_block examples/bugs/README.md "error: race:")"
}

test_binary() {
    # shellcheck source=/dev/null
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
    enter_example binary
    AICPU_CC_FLAGS=--check quietly bash -c "$command"
    quietly bash -c "$command"
    expect_stdout "10 -2 30 -4"
    under_each_schedule ./demo
}

test_operator() {
    build_example operator
    expect_stdout $'Verified, on this thread\nVerified, on a stream'
}

test_python() {
    enter_example python
    AICPU_CC_FLAGS=--check run bash -c "$command"
    expect_status 0
    expect_stderr_lacks aicpu:
    run bash -c "$command"
    expect_status 0
    under_each_schedule python3 test_sort.py
    expect_stderr_has "Ran 1 test"
}

test_plain_c() {
    use_staged_pkg_config
    build_example plain-c
    quietly ./demo
    expect_stdout_has "Verified"
}

test_the_program_in_the_readme() {
    code_block README.md "// add.aicpu" >add.aicpu
    code_block README.md "// main.asc" >main.asc
    follow_transcript README.md "$ aicpu-cc add.aicpu"
}

test_the_program_in_the_operators_page() {
    code_block docs/operators.md "// negate.cpp" >negate.cpp
    follow_transcript docs/operators.md "$ aicpu-cc negate.cpp"
}

test_the_program_in_the_plain_c_page() {
    use_staged_pkg_config
    code_block docs/plain-c.md "/* square.c */" >square.c
    follow_transcript docs/plain-c.md "$ gcc square.c"
}

# aicpu.pc names the final prefix, and the product under test may lie in a staging folder.
use_staged_pkg_config() {
    mkdir pkgconfig
    sed "s|^prefix=.*|prefix=$AICPU_TEST_PREFIX|" "$AICPU_TEST_PREFIX/lib/pkgconfig/aicpu.pc" \
        >pkgconfig/aicpu.pc
    export PKG_CONFIG_PATH=$PWD/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
}

tap_main "$@"
