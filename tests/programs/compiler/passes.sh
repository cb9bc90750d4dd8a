#!/usr/bin/env bash
# A file with AI Core code is compiled for the host, for cube cores and for vector cores.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/passes

test_each_pass_has_its_own_code_and_all_share_the_variables() {
    quietly aicpu-cc -O2 -flto -shared "$sources/other.asc" -o libother.so
    quietly aicpu-cc -O2 -Wall -Wextra -MD -I"$AICPU_TEST_PREFIX/include/aicpu/device" \
        -c "$sources/main.asc" -o main.o
    expect_equal "$(grep -c cube_only.h main.d)" 1
    quietly aicpu-cc main.o "$PWD/libother.so" -o main
    quietly ./main
}

test_a_message_is_shown_once_whichever_passes_make_it() {
    cat >k.asc <<'END'
int count;
int next() { return 1; }
__global__ __aicore__ void k()
{
    int everywhere;
    count = next();
#ifdef __DAV_CUBE__
    int on_cube;
    count++;
#endif
}
END
    run aicpu-cc -Wall -c k.asc
    expect_status 0
    expect_equal "$(grep -o '^k.asc:[0-9]*:[0-9]*: warning' <<<"$stderr" | cut -d: -f2 | xargs)" \
        "6 6 9 5 8"
    sed -i 's/int on_cube/on_cube++/' k.asc
    run aicpu-cc --no-lint -c k.asc
    expect_status 1
    expect_equal "$(grep -c 'error: ' <<<"$stderr")" 1
}

test_host_code_that_needs_the_macros_of_the_device_still_builds() {
    cat >k.asc <<'END'
#include "acl/acl.h"
#if __NPU_ARCH__ == 2201
__global__ __aicore__ void k() {}
#endif
int main() { aclrtSetDevice(0); k<<<1>>>(); return aclrtSynchronizeDevice(); }
END
    run aicpu-cc k.asc
    expect_stderr_has "warning: k.asc compiles only with the macros of a device pass"
    quietly ./a.out

    printf '%s\n' '__aicore__ void f() {}' '#ifndef __CCE_AICORE__' 'int n = typo;' '#endif' >k.asc
    run aicpu-cc -c k.asc
    expect_status 1
    expect_equal "$(grep -c '^k.asc:3:9: error: ' <<<"$stderr")" 1
}

test_what_only_the_host_cannot_see_is_not_shown_beside_a_real_error() {
    cat >k.asc <<'END'
#ifdef __CCE_AICORE__
__aicore__ inline int hidden() { return 1; }
#endif
__global__ __aicore__ void k(int *out) { *out = hidden(); }
__global__ __aicore__ void wrong(int *out) { *out = typo; }
END
    run aicpu-cc -c k.asc
    expect_status 1
    expect_equal "$(grep 'error: ' <<<"$stderr" | cut -d: -f2 | xargs)" 5
}

test_a_variable_that_only_a_device_pass_defines_is_constructed() {
    cat >k.asc <<'END'
#include "acl/acl.h"
int calls;
int compute() { return calls += getenv("PATH") != nullptr; }
int everywhere = compute();
#ifdef __NPU_ARCH__
int zero;
static int on_device = compute();
#endif
__global__ __aicore__ void k()
{
#ifdef __NPU_ARCH__
    calls += 10 * on_device;
#endif
}
int main() { aclrtSetDevice(0); k<<<1>>>(); aclrtSynchronizeDevice(); return calls; }
END
    run aicpu-cc --no-lint -O2 k.asc
    expect_stderr_has "warning: k.asc constructs the variable with the symbol _ZL9on_device only with"
    run ./a.out
    expect_status 22

    # With the macros of the device, the host would lose this function.
    printf '%s\n' '#ifndef __NPU_ARCH__' 'void host_only() {}' '#endif' >>k.asc
    run aicpu-cc --no-lint -c k.asc
    expect_status 0
    expect_stderr_has "warning: k.asc: the variable with the symbol _ZL9on_device stays zero"
    sed -i /on_device/d k.asc
    quietly aicpu-cc --no-lint -c k.asc
}

test_the_assembly_of_all_passes_can_be_linked() {
    cat >k.asc <<'END'
#include "acl/acl.h"
static int seen[3];
__aicore__ int kind()
{
#ifdef __DAV_CUBE__
    return 1;
#else
    return 2;
#endif
}
__global__ __mix__(1, 1) void k() { seen[kind()] = kind() + 'a'; }
int main() { aclrtSetDevice(0); k<<<1>>>(); return aclrtSynchronizeDevice() || seen[1] != 'b' || seen[2] != 'c'; }
END
    aicpu-cc --no-lint -S k.asc -o - >k.s
    aicpu-cc k.s
    quietly ./a.out
    run "$AICPU_CXX" -c k.s
    expect_status 0
    expect_stderr_has "give the file to aicpu-cc"
}

test_a_file_that_cannot_tell_the_passes_apart_is_compiled_once() {
    [[ $AICPU_CXX == g++ ]] || skip "this needs g++"
    local text count
    while read -r count text; do
        echo "__global__ __aicore__ void k() {} // $text" >k.asc
        run aicpu-cc -### -c k.asc
        expect_equal "$(grep -c cc1plus <<<"$stderr")" "$count"
    done <<<$'1 \n2 __NPU_ARCH__\n2 ASCEND_IS_AIV\n3 __DAV_VEC__'
}

test_gcov_and_gdb_see_the_lines_of_each_pass() {
    [[ $AICPU_CXX == g++ ]] || skip "this needs g++"
    echo '#include "acl/acl.h"
        __global__ __mix__(1, 1) void other_kernel(unsigned char *);
        int main() {
            void *out;
            aclrtSetDevice(0);
            aclrtMalloc(&out, 128, ACL_MEM_MALLOC_HUGE_FIRST);
            other_kernel<<<1>>>((unsigned char *)out);
            return aclrtSynchronizeDevice();
        }' >main.asc
    cp "$sources"/other.* .
    quietly aicpu-cc -g --coverage main.asc other.asc -o main
    quietly ./main
    run gcov --stdout ./*other*.gcda
    expect_equal "$(grep -E '^ +2:.*// on the (cube|vector) core' <<<"$stdout" | sort -u | wc -l)" 2
    run gdb -batch -ex 'break other.asc:9' -ex run -ex bt ./main
    expect_stdout_has "in other_kernel (out="
}

test_a_high_level_call_is_found_although_no_source_spells_its_name() {
    cat >k.asc <<'END'
#include "kernel_operator.h"
#define JOIN(a, b) a##b
__global__ __vector__ void kernel()
{
    AscendC::LocalTensor<float> x(AscendC::TPosition::VECCALC, 0, 8);
    if ASCEND_IS_AIV
        AscendC::JOIN(Ge, lu)(x, x, 8);
}
END
    quietly aicpu-cc -c k.asc
    expect_stderr_lacks warning
    quietly aicpu-lint k.asc
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
