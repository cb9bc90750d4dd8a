#!/usr/bin/env bash
# The flags that the vendor documents for its compiler.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

test_a_kernel_uses_a_function_and_a_variable_of_another_file() {
    cat >step.cpp <<'END'
#include "kernel_operator.h"
__gm__ int stride = 3;
__aicore__ int step(int n) { return n + stride + __NPU_ARCH__; }
END
    cat >main.asc <<'END'
#include "acl/acl.h"
#include "kernel_operator.h"
extern __gm__ int stride;
__aicore__ int step(int n);
__global__ __vector__ void walk() { AscendC::printf("%d\n", step(stride)); }
int main()
{
    aclrtSetDevice(0);
    walk<<<1, nullptr, nullptr>>>();
    return aclrtSynchronizeStream(nullptr);
}
END
    quietly aicpu-cc -dc step.cpp --asc-aicore-lang --npu-soc=Ascend310P3
    quietly aicpu-cc --cce-build-static-lib step.o -o libstep.a
    quietly aicpu-cc --asc-aicore-lang main.asc libstep.a --run-mode=sim -lineinfo -o demo \
        --cce-disable-asc-reserved-ubuf --cce-disable-vf-stack-reserved-ubuf
    quietly ./demo
    expect_stdout_has 2008
}

test_sanitizer_is_check_though_the_link_lacks_it() {
    cat >main.c <<'END'
#include <acl/acl.h>
int main(void)
{
    void *memory;
    aclrtSetDevice(0);
    aclrtMalloc(&memory, 4, ACL_MEM_MALLOC_HUGE_FIRST);
    *(int *)memory = 1;
    return aclrtFree(memory);
}
END
    quietly aicpu-cc -c -g -O2 --sanitizer main.c
    quietly aicpu-cc main.o -o demo
    run ./demo
    expect_status 66
    expect_stderr_has "aicpu: error: device-pointer: "
    run aicpu-cc main.o -fsanitize=address -o demo
    expect_status 1
    expect_stderr_has "--sanitizer cannot be linked with -fsanitize=address"
}

test_what_aicpu_lacks_is_named() {
    echo 'int n;' >n.c
    run aicpu-cc -c n.c --enable-simt
    expect_status 1
    expect_stderr_has "--enable-simt: aicpu lacks"
    for flag in --cce-auto-sync-log=log --cce-aicpu-lmine; do
        run aicpu-cc -c n.c $flag
        expect_status 0
        expect_stderr_has "aicpu-cc: warning: ignoring '$flag': aicpu "
    done
}

test_the_linter_takes_them() {
    echo 'static_assert(__NPU_ARCH__ == 3510, "");' >k.cpp
    quietly aicpu-lint k.cpp -- -dc --asc-aicore-lang --npu-soc=Ascend950PR_9599 --run-mode=sim \
        --sanitizer -lineinfo --cce-build-static-lib --enable-simt
}

tap_main "$@"
