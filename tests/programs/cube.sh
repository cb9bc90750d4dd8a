#!/usr/bin/env bash
# The cube unit, through the compiler and the headers. tests/runtime/aicore tests the library alone.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/cube

# every_scenario SOURCE FLAG...
every_scenario() {
    quietly aicpu-cc -Wall -Wextra -Wno-unused-parameter "$sources/$1" "${@:2}"
    list_scenarios ./a.out
    for name in "${names[@]}"; do
        AICPU_STRICT=1 quietly ./a.out "$name"
    done
}

test_matmul_in_mixed_kernels() {
    every_scenario matmul.asc --check
}

test_matmul_in_cube_only_kernels_with_any_build_of_the_blas() {
    AICPU_CXX=clang++ every_scenario matmul.asc -DASCENDC_CUBE_ONLY
    for build in /usr/lib/*/openblas-*; do
        LD_LIBRARY_PATH=$build quietly ./a.out many_cores_multiply_at_once
    done
}

test_loads_on_two_products() {
    every_scenario load.asc --check
    AICPU_CXX=clang++ every_scenario load.asc --npu-arch=dav-3002
}

test_tilings() {
    quietly aicpu-cc "$sources/tiling.asc" -ltiling_api -lregister -lplatform
    quietly ./a.out settings
    run ./a.out refused
    expect_status 0
    expect_stderr_has "GetTiling returns -1: the base tile does not fit L0C"
    run ldd a.out
    expect_stdout_lacks blas
}

test_a_broken_rule_fails_the_task_with_its_reason() {
    quietly aicpu-cc "$sources/wrong.asc" -o wrong
    list_scenarios ./wrong
    for name in "${names[@]}"; do
        run ./wrong "$name"
        expect_status 0
        expect_stdout 507015
        expect_stderr_has "$(grep -F "WRONG($name," "$sources/wrong.asc" | sed 's|.*// ||')"
        expect_stderr_has "$(place wrong.asc "WRONG($name,")"
    done
}

# compile_call ARCH TYPE SUM CALL
compile_call() {
    echo "#include <lib/matmul_intf.h>
        using namespace matmul;
        template <typename T> using Plain = MatmulType<TPosition::GM, CubeFormat::ND, T>;
        __global__ __aicore__ void k() {
            Matmul<Plain<$2>, Plain<$2>, Plain<$3>> mm;
            GlobalTensor<$2> b;
            $4;
        }" >k.asc
    run aicpu-cc --npu-arch="dav-$1" -fsyntax-only k.asc
}

test_each_product_has_its_own_forms() {
    local arch type sum call message
    while IFS='|' read -r arch type sum call message; do
        compile_call "$arch" "$type" "$sum" "$call"
        if [[ $message ]]; then
            expect_failure
            expect_stderr_has "$message"
        else
            expect_status 0
        fi
    done <<'TABLE'
2002|int8_t|int|mm.SetTensorB(b)|
3002|bfloat16_t|float|mm.SetTensorB(b); SetLoadDataRepeat({})|
2201|float|float|mm.SetTensorB(1.F)|
1001|half|float|mm.SetTensorB(b)|SetTensorB is not supported on the Atlas training
2002|bfloat16_t|float|mm.SetTensorB(b)|SetTensorB with bfloat16_t is not supported on the Atlas inference
3002|int4b_t|int|mm.SetTensorA(b)|SetTensorA with int4b_t is not supported on Atlas 200I/500 A2
3002|half|float|mm.SetTensorB(half(1))|SetTensorB with a scalar is not supported on Atlas 200I/500 A2
2201|int8_t|int|mm.SetTensorB(int8_t(1))|SetTensorB with a scalar other than half or float is not supported on Atlas A2
2002|half|float|SetLoadDataRepeat({})|SetLoadDataRepeat is not supported on the Atlas inference
TABLE
}

tap_main "$@"
