#!/usr/bin/env bash
# What docs/tiling.md describes, and the names and headers that kernels use beside the API's calls.
# shellcheck source=tests/support/scenarios.sh
. "$(dirname "$0")/../support/scenarios.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/tiling
tree=$AICPU_TEST_PREFIX/share/aicpu/cann

test_host_code_builds_with_plain_compilers_and_sees_each_chip() {
    local chip expected
    quietly clang++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only -I"$tree/include" "$sources/host.cpp"
    quietly g++ -std=c++11 -Wall -Wextra -Werror -D_GLIBCXX_USE_CXX11_ABI=0 -I"$tree/include" \
        "$sources/host.cpp" -L"$tree/lib64" -Wl,-rpath,"$tree/lib64" -ltiling_api -lplatform -lascendcl
    while read -r chip expected; do
        AICPU_SOC=$chip run ./a.out
        expect_status 0
        expect_stdout "$expected"
        expect_stderr "aicpu: warning: tiling: SaveToBuffer cuts SoftMaxTiling short: it has 64 bytes, and the buffer has 4"
    done <<'TABLE'
ascend910b4-1 Ascend910B4-1 2201 20 40 192 128 0 1
ASCEND910_9382 Ascend910_9382 2201 24 48 192 128 0 1
ascend910_9362 Ascend910_9362 2201 20 40 192 128 0 1
ascend950pr_9599 Ascend950PR_9599 3510 32 64 248 256 256 0
TABLE
}

test_a_tiling_may_be_declared_ahead_in_its_namespace() {
    local ahead='namespace AscendC { namespace tiling { struct TCubeTiling; struct SoftMaxTiling; } }'
    printf '%s\n' "$ahead" '#include "kernel_tiling/kernel_tiling.h"' "$ahead" \
        'AscendC::tiling::TCubeTiling cube = TCubeTiling();' >host.cpp
    quietly g++ -fsyntax-only -I"$tree/include" host.cpp
}

test_a_launch_takes_a_void_pointer_for_any_pointer() {
    cat >k.asc <<'END'
#include "acl/acl.h"
#include "kernel_operator.h"
__global__ __aicore__ void fill(GM_ADDR out, void *unused, int value) { AscendC::printf("%d\n", out ? value : 0); }
int main()
{
    void *out;
    aclrtSetDevice(0);
    aclrtMalloc(&out, 32, ACL_MEM_MALLOC_HUGE_FIRST);
    fill<<<1, nullptr, nullptr>>>(out, out, 7);
    fill<<<1, nullptr, nullptr>>>((uint8_t *)out, out, 8);
    fill<<<1, nullptr, nullptr>>>(nullptr, NULL, 9);
    return aclrtSynchronizeDevice();
}
END
    quietly aicpu-cc k.asc
    run ./a.out
    expect_status 0
    expect_equal "$(grep -oE '[0-9]$' <<<"$stdout" | tr -d '\n')" 780
}

test_each_usual_folder_is_enough_alone() {
    printf '#include "%s"\n' tiling/tiling_api.h runtime/rt_ffts.h >host.cpp
    for folder in include asc/include include/ascendc/highlevel_api include/experiment/runtime; do
        quietly g++ -M -I"$tree/$folder" host.cpp
    done
}

test_kernels_get_no_slow_standard_header() {
    echo '#include "lib/matmul_intf.h"' >k.asc
    quietly aicpu-cc -M k.asc
    expect_stdout_has /type_traits
    if grep -E '/(algorithm|cmath|iostream|map|memory|string|vector)( |$)' <<<"$stdout"; then
        fail "these belong in tiling/standard_headers.h"
    fi
}

test_kernels_read_tilings_and_use_builtin_names() {
    AICPU_CXX=g++ quietly aicpu-cc -O1 -Wall -Wextra "$sources/kernels.asc" -o plain
    AICPU_CXX=clang++ quietly aicpu-cc --check -Wall -Wextra "$sources/kernels.asc" -o checked
    list_scenarios ./plain right_
    for name in "${names[@]}"; do
        AICPU_SOC=Ascend910_9391 quietly ./plain "$name"
        quietly ./checked "$name"
    done

    run ./plain trapped
    expect_status 0
    expect_one_error kernel

    run ./plain old_fixpipe
    expect_status 0
    expect_stderr_has "Fixpipe: aicpu lacks the form with FixpipeParams"

    run ./plain assertion
    expect_status 0
    expect_equal "$(grep -c 'warning: kernel: an assertion is false' <<<"$stderr")" 1
    expect_stderr_has "$(place kernels.asc '// is false')"

    AICPU_SOC=Ascend950DT run ./plain right_workspaces
    expect_status 0
    expect_stderr_has "find_workspaces was compiled for dav-2201, which Ascend950DT cannot run"
}

test_the_key_chooses_a_branch_and_a_kind_of_core() {
    quietly aicpu-cc -DTILING_KEY_VAR=10000000000 "$sources/keys.asc"
    quietly ./a.out
    expect_stdout $'[AIC Block 0/1] other\n[AIC Block 0/1] other\n0'
}

test_only_a_key_makes_registered_classes_global() {
    echo 'static_assert(sizeof(Part) == 8 && sizeof(Whole) == sizeof(Plain), "");' >package.cpp
    echo 'using namespace optiling; SoftMaxTiling is_not_ambiguous;' >>package.cpp
    quietly g++ -fsyntax-only -DTILING_KEY_VAR=0 -I"$tree/include" -include "$sources/tiling.h" package.cpp

    printf '%s\n' '#include "kernel_operator.h"' '#include "tiling.h"' \
        'struct Whole { char own; };' 'static_assert(sizeof(Whole) == 1);' >direct.asc
    quietly aicpu-cc -fsyntax-only -I"$sources" direct.asc
}

test_a_key_without_a_branch_warns_once() {
    quietly aicpu-cc -DTILING_KEY_VAR=3 "$sources/keys.asc"
    run ./a.out
    expect_stdout 0
    expect_equal "$(grep -c 'choose has no branch for the tiling key 3' <<<"$stderr")" 1
}

test_a_missing_key_or_type_is_named() {
    quietly aicpu-cc "$sources/keys.asc"
    run ./a.out
    expect_stdout 507035
    expect_stderr_has "choose one with -DTILING_KEY_VAR=NUMBER"

    echo '#include "kernel_operator.h"
        #if TILING_KEY_VAR == 0
        #endif
        __global__ __vector__ void k(GM_ADDR from) { GET_TILING_DATA(tiling, from); }' >k.asc
    run aicpu-cc -fsyntax-only k.asc
    expect_failure
    expect_stderr_has "no tiling key: compile with -DTILING_KEY_VAR"
    expect_stderr_has "GET_TILING_DATA does not know the tiling's type"
}

tap_main "$@"
