#!/usr/bin/env bash
# The overloads of the element-wise calls, and the types that each product refuses.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/api

# passes COMPILER PRODUCT: the program fails with the line of the last wrong call.
passes() {
    AICPU_CXX=$1 quietly aicpu-cc -Wall -Wextra --npu-arch="$2" "$sources/elementwise.asc" -o program
    AICPU_STRICT=1 quietly ./program
}

test_every_overload_on_dav_2201_with_gcc() {
    passes g++ dav-2201
}

test_every_overload_on_dav_3510_with_clang() {
    passes clang++ dav-3510
}

# write_kernel STATEMENT...: they can use the tensors s, i, h and b, which are named for their types.
write_kernel() {
    cat >kernel.asc <<EOF
#include <acl/acl.h>
#include <kernel_operator.h>
using namespace AscendC;
constexpr ExpConfig precise = { ExpAlgo::PRECISION_1ULP_FTZ_FALSE };
__global__ __vector__ void kernel()
{
    LocalTensor<int16_t> s(TPosition::VECIN, 0, 64);
    auto i = s.ReinterpretCast<int32_t>();
    auto h = s.ReinterpretCast<half>();
    auto b = s.ReinterpretCast<bfloat16_t>();
    $*
}
int main() { aclrtSetDevice(0); kernel<<<1, nullptr, nullptr>>>(); return aclrtSynchronizeDevice(); }
EOF
}

test_a_form_that_the_product_lacks_does_not_compile() {
    write_kernel 'Add(b, b, b, 8); And(i, i, i, 8, 1, {}); Axpy(h, s, 1, 8);' \
        'Duplicate(h, h, 8); Exp<half, precise>(h, h, 8);'
    AICPU_CXX=g++ run aicpu-cc -c kernel.asc
    expect_status 1
    local call
    for call in Add And Axpy; do
        expect_stderr_has "$call with this type, in this form, is not supported on Atlas A2"
    done
    expect_stderr_has "Duplicate from a tensor of this type is not supported"
    expect_stderr_has "this config is not supported"
}

test_a_type_that_a_release_ran_draws_a_warning() {
    write_kernel 'Duplicate(s, 1, 8); Add(s, s, s, 8);'
    quietly aicpu-cc --npu-arch=dav-1001 kernel.asc -o program
    run ./program
    expect_status 0
    expect_stderr_has "dav-1001 does not support this type"
}

test_a_static_program_needs_no_sleef_and_any_other_has_it() {
    [[ -e $AICPU_TEST_PREFIX/lib/libaicpu-aicore.a ]] || skip "there are no static libraries"
    write_kernel 'Duplicate(h, 1, 8); Exp(h, h, 8); AscendC::printf("%.2f\n", h.GetValue(7));'
    run aicpu-cc -static kernel.asc -o program
    expect_status 0
    run ./program
    expect_stdout_has 2.72
    run readelf -d "$AICPU_TEST_PREFIX/lib/libaicpu-aicore.so"
    expect_stdout_has libsleef
}

tap_main "$@"
