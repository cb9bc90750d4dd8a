#!/usr/bin/env bash
# What aicpu lacks says so, and the list of such names is true. The cases use names that aicpu will
# never get, or take them from the list, so they stay true as calls are added.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"
# shellcheck source=scripts/support.sh
. "$AICPU_TEST_SOURCE/scripts/support.sh"

list=$AICPU_TEST_SOURCE/$SUPPORT_LIST

# expect_first_error TEXT
expect_first_error() {
    expect_failure
    [[ $(grep -m1 'error: ' <<<"$stderr") == *"$1"* ]] || fail "the first error lacks: $1"
}

test_each_mark_of_the_list_is_true() {
    support_errors "$AICPU_TEST_PREFIX" "$list" >errors
    support_marks "$list" errors >marked
    diff "$list" marked || fail "run ./dev support"
    # Each name that is lacking was explained. A member of a lacking class is never reached.
    run grep -E "^list:.*no (member|template) named '" errors
    expect_stdout ""
}

test_the_page_and_the_header_are_current() {
    support_page "$list" | diff "$AICPU_TEST_SOURCE/$SUPPORT_PAGE" - || fail "run ./dev support"
    support_header "$list" | diff "$AICPU_TEST_SOURCE/$SUPPORT_HEADER" - || fail "run ./dev support"
}

test_the_list_has_exactly_the_exported_functions_of_acl() {
    nm -D --defined-only "$AICPU_TEST_PREFIX"/lib/libaicpu{,-operator}.so | grep -oP ' T \Kacl\w+' | sort >exported
    awk '$1 == "+" && $3 == "()" { print $2 }' "$list" | sort | diff - exported
}

test_both_compilers_and_the_linter_name_what_a_kernel_lacks() {
    cat >k.asc <<'END'
#include "lib/matmul_intf.h"
using namespace AscendC; using In = MatmulType<TPosition::GM, CubeFormat::ND, float>; using Product = Matmul<In, In, In>;
template <typename T> __aicore__ void step(LocalTensor<T> a, Product &mm)
{
    Mull(a, a, a, a, 8);
    AscendC::Hccl<> hccl;
    mm.SetLocalWorkspace();
    aclrtCntNotifyDestroy(nullptr);
}
__global__ __aicore__ void kernel() { Product mm; step<float>({}, mm); }
END
    local tool
    for tool in "env AICPU_CXX=g++ aicpu-cc -c" "env AICPU_CXX=clang++ aicpu-cc -c" aicpu-lint; do
        # shellcheck disable=SC2086 # it is several words
        run $tool k.asc
        expect_first_error "error: aicpu lacks "
        expect_stderr_has "k.asc:5:"
        expect_stderr_has "aicpu lacks Mull (Ascend C for other chips), and will not get it: "
        expect_stderr_has "aicpu lacks Hccl (HCCL)"
        expect_stderr_has "aicpu lacks Matmul::SetLocalWorkspace "
        expect_stderr_has "aicpu lacks aclrtCntNotifyDestroy "
        expect_stderr_lacks "did you mean"
    done
}

# The header stands in for one of ours, so that the case outlives any overload that we add.
test_a_lacking_overload_is_told_from_a_wrong_call() {
    mkdir aicpu
    echo 'template <typename T> void Add(T, T, T, int);' >aicpu/add.h
    printf '#include "aicpu/add.h"\nvoid f() { Add<int, false>(1, 2, 3, 4, 5, { 6 }); }\n' >lacking.asc
    printf '#include "aicpu/add.h"\nvoid f() { Add(1, 2, 3, 4, 5); }\n' >wrong.asc
    local tool
    for tool in "env AICPU_CXX=g++ aicpu-cc -c" "env AICPU_CXX=clang++ aicpu-cc -c" aicpu-lint; do
        # shellcheck disable=SC2086 # it is several words
        run $tool "$PWD/lacking.asc"
        expect_first_error "aicpu lacks the form of Add that takes 6 arguments"
        # shellcheck disable=SC2086
        run $tool "$PWD/wrong.asc"
        expect_first_error "no matching function"
    done
}

test_a_name_that_clang_only_guessed_is_not_called_lacking() {
    mkdir aicpu
    echo 'namespace AscendC { template <typename T, bool> void Sqrt(T); }' >aicpu/sqrt.h
    printf '#include "aicpu/sqrt.h"\nvoid f() { AscendC::Sqrz<int, true>(1, 2, 3, 4, 5); }\n' >k.asc
    AICPU_CXX=clang++ run aicpu-cc -c "$PWD/k.asc"
    expect_first_error Sqrz
    [[ $stderr != *"aicpu lacks"* ]] || fail "the program never called Sqrt"
}

test_a_lacking_header_is_named_and_does_not_seem_to_exist() {
    echo '#include "c_api/asc_simd.h"' >k.asc
    run aicpu-cc -c k.asc
    expect_first_error "aicpu lacks the header <c_api/asc_simd.h> (The C API)"
    run aicpu-lint k.asc
    expect_first_error "aicpu lacks the header <c_api/asc_simd.h> (The C API)"
    printf '#if __has_include("c_api/asc_simd.h")\n#error\n#endif\n' >k.asc
    quietly aicpu-cc -c k.asc
}

test_a_plain_host_is_told_of_a_lacking_function() {
    printf '#include <acl/acl.h>\nint main(void) { return aclrtCntNotifyDestroy(0); }\n' >host.c
    local flag
    for flag in -I -isystem; do
        run g++ "$flag" "$AICPU_TEST_PREFIX/include/aicpu" -c host.c
        expect_first_error "aicpu lacks aclrtCntNotifyDestroy"
        # Before version 14, gcc only warns of an undeclared function, and the link then fails.
        run gcc "$flag" "$AICPU_TEST_PREFIX/include/aicpu" host.c
        expect_failure
        expect_stderr_has "<aicpu lacks aclrtCntNotifyDestroy>"
    done
    run aicpu-cc host.c
    expect_first_error "aicpu lacks aclrtCntNotifyDestroy"
    run aicpu-cc -c host.c
    expect_first_error "host.c:2:25: error: aicpu lacks aclrtCntNotifyDestroy"

    echo 'int aclrtCntNotifyDestroy(void *); int main(void) { return aclrtCntNotifyDestroy(0); }' >own.c
    run aicpu-cc own.c
    expect_first_error "aicpu lacks aclrtCntNotifyDestroy"
}

test_a_program_may_have_its_own_function_of_such_a_name() {
    cat >host.c <<'END'
#include <acl/acl.h>
static int aclrtCntNotifyDestroy(int a) { return a; }
int aclrtCntNotifyReset(void) __attribute__((weak));
static int (*aclrtCntNotifyCreate)(int) = aclrtCntNotifyDestroy;
#ifdef __cplusplus
namespace { int aclrtCntNotifyGetId() { return 0; } }
struct Api { int aclrtCntNotifyRecord() { return aclrtCntNotifyGetId(); } };
int zero = Api().aclrtCntNotifyRecord();
#endif
int main(void) { return aclrtCntNotifyReset ? aclrtCntNotifyReset() : aclrtCntNotifyCreate(0); }
END
    local compiler
    for compiler in gcc g++ clang; do
        quietly "$compiler" -I "$AICPU_TEST_PREFIX/include/aicpu" -Wall -Wshadow -pedantic host.c
        ./a.out
    done
}

tap_main "$@"
