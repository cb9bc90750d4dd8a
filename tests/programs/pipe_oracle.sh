#!/usr/bin/env bash
# The checker of races between pipes, against an oracle. sources/pipes/shim.h explains how.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/pipes
examples=$AICPU_TEST_SOURCE/examples
shim=$TAP_SCRIPT_DIR/libshim.so
mutator=$TAP_SCRIPT_DIR/libmutate.so

# The shim must not be instrumented, or the checker would take its memory for the kernel's.
compile() {
    quietly cc -O1 -g -fPIC -D_GNU_SOURCE -I"$AICPU_TEST_SOURCE/"{include,runtime} "$@" \
        -L"$AICPU_TEST_PREFIX/lib" -Wl,-rpath,"$AICPU_TEST_PREFIX/lib",--no-as-needed \
        -laicpu-check -laicpu-aicore -laicpu
}

build_shim() {
    [[ -e $mutator ]] && return
    compile -shared "$sources"/{footprints,oracle,order,verdict}.c -o "$shim"
    compile -shared "$sources/mutate.c" "$shim" -o "$mutator"
}

# The shim fails at the first disagreement. The counts show that the sequences are a real mix.
test_random_sequences() {
    build_shim
    compile "$sources"/{calls,random,sequence}.c "$shim" -o random
    # The sequences read local memory that nothing has written. This makes that defined.
    AICPU_FILL=0 run ./random 1 5000
    expect_status 0
    # The program is not instrumented either, and the checker says nothing but that.
    expect_stderr_has "warning: check: ./random was not built with --check"
    expect_equal "$(grep -c '^aicpu: ' <<<"$stderr")" 1
    echo "$stdout"
    [[ $stdout =~ ^5000\ .*:\ ([0-9]+)\ race,\ ([0-9]+)\ are\ clean ]]
    ((BASH_REMATCH[1] > 1500 && BASH_REMATCH[2] > 1500))
}

# mutate ARGUMENT...: builds a program, and drops each of its steps in the order of their first use.
# The last barrier of a kernel with a TPipe is that of its destructor.
mutate() {
    quietly aicpu-cc --check "$@" -o example
    mutate_program ./example
}

mutate_program() {
    build_shim
    quietly env LD_PRELOAD="$mutator $shim" "$1"
}

test_tiling() {
    local steps="EnQue EnQue FreeTensor FreeTensor (PipeBarrier)"
    mutate "$examples"/tiling/{main.asc,plan.aicpu}
    expect_stdout "0 cures; $steps $steps"
}

test_convolution() {
    mutate "$examples/convolution/main.asc"
    expect_stdout "0 cures; PipeBarrier PipeBarrier PipeBarrier"
}

rmsnorm_steps="EnQue FreeTensor EnQue FreeTensor (PipeBarrier)"

test_rmsnorm() {
    mutate "$examples"/rmsnorm/{main.asc,plan.aicpu}
    expect_stdout "0 cures; $rmsnorm_steps"
}

test_rmsnorm_without_auto_sync() {
    mutate --cce-auto-sync=off "$examples"/rmsnorm/{main.asc,plan.aicpu}
    expect_stdout "6 cures; $rmsnorm_steps"
}

# The second EnQue also orders the first copy, and no buffer is used twice.
softmax_steps="(EnQue) EnQue EnQue (FreeTensor) (FreeTensor) (FreeTensor) (PipeBarrier)"

test_masked_softmax() {
    mutate "$examples/masked-softmax/main.asc"
    expect_stdout "0 cures; $softmax_steps"
}

test_masked_softmax_without_auto_sync() {
    mutate --cce-auto-sync=off "$examples/masked-softmax/main.asc"
    expect_stdout "7 cures; $softmax_steps"
}

test_kernel_library() {
    # shellcheck source=/dev/null
    . "$AICPU_TEST_PREFIX/share/aicpu/set_env.sh"
    export AICPU_CC_FLAGS=--check
    quietly cmake -S "$examples/kernel-library" -B .
    quietly cmake --build .
    mutate_program ./demo
    expect_stdout "0 cures; EnQue EnQue (FreeTensor) (FreeTensor) (PipeBarrier)"
}

# In a mixed kernel, either kind of core may be the first to reach its steps.
expect_in_any_order() {
    expect_equal "$(tr ' ' '\n' <<<"$stdout" | sort)" "$(tr ' ' '\n' <<<"$*" | sort)"
}

test_cube_to_vector() {
    mutate "$examples/cube-to-vector/main.asc"
    expect_in_any_order "0 cures; (PipeBarrier) EnQue FreeTensor EnQue FreeTensor (PipeBarrier)"
}

test_flash_attention() {
    mutate "$examples"/flash-attention/{main.asc,split.aicpu}
    expect_in_any_order "0 cures; (PipeBarrier) EnQue (FreeTensor) EnQue (FreeTensor) SetFlag" \
        "FreeTensor EnQue FreeTensor"
}

# The first two flags only let the loop start.
test_flags() {
    mutate --cce-auto-sync=off "$sources/ping_pong.asc"
    expect_stdout "0 cures; (SetFlag) (SetFlag) SetFlag PipeBarrier SetFlag SetFlag SetFlag"
}

tap_main "$@"
