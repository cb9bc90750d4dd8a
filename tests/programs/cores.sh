#!/usr/bin/env bash
# AI Core kernels, with each back end. What needs neither the compiler, the headers nor the checker
# belongs in tests/runtime/aicore, where a case costs no C++ compile.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/cores

test_right_programs_pass_plain_and_checked() {
    quietly aicpu-cc -O2 -Wall -Wextra -Wno-unused-parameter "$sources/right.asc" -o plain
    quietly aicpu-cc --check "$sources/right.asc" -o checked
    list_scenarios ./plain
    for name in "${names[@]}"; do
        AICPU_STRICT=1 quietly ./plain "$name"
        AICPU_WORKERS=1 AICPU_SCHEDULE=lazy quietly ./plain "$name"
        quietly ./checked "$name"
    done
    quietly ./plain printing
    expect_equal "$(sed -E 's/addr=[0-9a-f]+/addr=…/' <<<"$stdout")" "[AIC Block 0/1] hello
[AIV Block 0/2] hello
[AIV Block 1/2] hello
[AIV Block 1/2] 1099511627776 1.500000 text
DumpTensor: desc=5, addr=…, data_type=float16, position=GM, dump_size=2
[1.000000, 2.000000]"
}

test_a_broken_rule_fails_the_task_with_its_code_and_reason() {
    quietly aicpu-cc -O1 "$sources/wrong.asc" -o wrong
    local name code reason
    list_scenarios ./wrong
    for name in "${names[@]}"; do
        read -r code reason < <(grep -F "WRONG($name," "$sources/wrong.asc" | sed 's|.*// ||')
        run ./wrong "$name"
        expect_status 0
        expect_equal "$(grep -c "^$code" <<<"$stdout") $(grep -c '^aicpu: error' <<<"$stderr")" "2 2"
        expect_stderr_has "$reason"
        expect_stderr_has "$(place wrong.asc "WRONG($name,")"
    done
}

test_the_checker_models_the_cache() {
    local name kind
    for level in -O0 -O2; do
        quietly aicpu-cc --check -w $level "$sources/cache.asc" -o cache
        list_scenarios ./cache right_
        for name in "${names[@]}"; do
            quietly ./cache "$name"
        done
        for kind in stale-cache shared-cache-line lost-write race out-of-bounds host-pointer \
            uninitialized-read; do
            list_scenarios ./cache "${kind//-/_}_"
            for name in "${names[@]}"; do
                run ./cache "$name"
                expect_status 66
                expect_one_error "$kind"
            done
        done
    done
    run ./cache shared_cache_line_loses_a_value
    expect_stdout "0 2"
    for text in "AIV 0" "AIV 1" "cache line at offset 0" DataCacheCleanAndInvalid; do
        expect_stderr_has "$text"
    done
    run ./cache flag_set_16_times
    expect_status 66
    expect_stderr_has "can set cross-core flag 0 more than 15 times"
    run ./cache lost_write_of_own_dma
    expect_stdout "0 0"

    quietly ./cache unflushed
    expect_stdout "1 2"
    quietly aicpu-cc --check -w --cce-no-dcache-flush "$sources/cache.asc" -o cache
    run ./cache unflushed
    expect_stdout "1 0"
    expect_one_error lost-write
}

# compile_clean ARCH ARGUMENTS TENSOR
compile_clean() {
    echo "#include <kernel_operator.h>
        using namespace AscendC;
        static_assert(__NPU_ARCH__ == $1);
        __global__ __aicore__ void k() {
            DataCacheCleanAndInvalid<int, CacheLine::ENTIRE_DATA_CACHE $2>($3Tensor<int>());
        }" >k.asc
    run aicpu-cc --npu-arch="dav-$1" -fsyntax-only k.asc
}

test_each_product_has_its_own_forms_of_the_clean() {
    compile_clean 2002 "" Global
    expect_status 0
    compile_clean 3002 ", DcciDst::CACHELINE_UB" Local
    expect_status 0
    compile_clean 3510 ", DcciDst::CACHELINE_ATOMIC" Global
    expect_status 0
    compile_clean 2201 ", DcciDst::CACHELINE_ATOMIC" Global
    expect_stderr_has "with CACHELINE_ATOMIC is not supported on Atlas A2"
    compile_clean 2002 ", DcciDst::CACHELINE_ALL" Global
    expect_stderr_has "DataCacheCleanAndInvalid with a DcciDst is not supported on the Atlas inference"
    compile_clean 1001 "" Global
    expect_stderr_has "DataCacheCleanAndInvalid is not supported on the Atlas training"
    expect_failure
}

test_printf_and_assert_survive_macros_and_later_headers() {
    echo '#include <kernel_operator.h>
        #include <cassert>
        #include "acl/acl.h"
        #define LOG(...) printf(__VA_ARGS__)
        __global__ __vector__ void k() { half h = 0.5; h++; LOG("%f ", h); assert(h < 1, "%d", 7); }
        int main() { aclrtSetDevice(0); k<<<1>>>(); return !aclrtSynchronizeDevice(); }' >main.asc
    quietly aicpu-cc main.asc
    run ./a.out
    expect_status 0
    expect_stdout_has "[AIV Block 0/1] 1.500000"
    expect_stdout_has "Assertion \`h < 1' 7"
}

test_both_kinds_on_one_stream_warn_once() {
    echo '__global__ __aicpu__ int cpu(void *) { return 0; }' >k.aicpu
    echo '#include "acl/acl.h"
        extern __global__ __aicpu__ int cpu(void *);
        __global__ __aicore__ void core() {}
        int main() {
            aclrtSetDevice(0);
            for (int i = 0; i < 3; i++) { cpu<<<1, 0, 0>>>(nullptr, 0); core<<<2, 0, 0>>>(); }
            return aclrtSynchronizeDevice();
        }' >main.asc
    quietly aicpu-cc k.aicpu main.asc
    run ./a.out
    expect_status 0
    expect_equal "$(grep -c '^aicpu: warning: launch:' <<<"$stderr")" 1

    sed -i '/__aicore__/d; s/core<<<.*>>>();//' main.asc
    quietly aicpu-cc k.aicpu main.asc
    run ldd a.out
    expect_stdout_lacks libaicpu-
}

tap_for_each AICPU_CXX g++ clang++
tap_main "$@"
