#!/usr/bin/env bash
# What was written for the first release, or stored by it, keeps working.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../../support/tap.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/upgrade
headers=$AICPU_TEST_PREFIX/include/aicpu

# expect_released KIND: the input has each of the release's names of that kind, as a word.
expect_released() {
    grep -oP '[\w.-]+' | sort -u >present
    sed -n "s/^$1 //p" "$sources/names.txt" | tr ' ' '\n' | sort -u >released
    [[ -s released ]]
    expect_equal "$(comm -23 released present)" ""
}

test_no_symbol_rule_or_option_is_gone() {
    nm -D --defined-only "$AICPU_TEST_PREFIX"/lib/libaicpu{,-check}.so | expect_released symbol
    aicpu-lint --list-rules | expect_released rule
    { aicpu-lint --help && aicpu-cc --help; } | expect_released option
}

test_the_checkers_report_has_its_format_and_fields() {
    quietly aicpu-cc --check "$AICPU_TEST_SOURCE"/examples/bugs/{kernels.aicpu,race.asc}
    AICPU_CHECK_REPORT=r.json run ./a.out
    expect_equal "$(jq -c '[.format, .reports[0].kind]' r.json)" '[1,"race"]'
    jq -r '.reports[0] | paths(scalars) | map(strings) | join(".")' r.json | expect_released field
}

test_the_facts_in_old_objects_are_compared() {
    echo '__attribute__((visibility("protected"))) unsigned _Z1kPi(int *n) { return 0; }' >kernel.c
    echo 'int _Z1kPi(int *); int main(void) { return _Z1kPi(0); }' >host.c
    quietly gcc -c kernel.c host.c
    objcopy --add-section .aicpu.facts="$sources/kernel.facts" kernel.o
    objcopy --add-section .aicpu.facts="$sources/host.facts" host.o
    run aicpu-cc kernel.o host.o
    expect_status 1
    expect_stderr_has "m.asc:1:33: error: "
    expect_stderr_has "[signature-mismatch]"
    expect_stderr_has "k.aicpu:1:31: note: defined as 'unsigned int k(int *)'"
    expect_stderr_has "1 | extern __global__ __aicpu__ int k(int *n);"
}

test_an_old_program_runs() {
    quietly gcc -c "$sources/old_program.c"
    quietly aicpu-cc old_program.o
    run ./a.out
    expect_status 0
    expect_stdout $'1 0.5 text\n2 0.5 text'
    expect_stderr_has "launched at old.asc:8"
}

test_an_object_for_the_old_ai_core_library_must_be_rebuilt() {
    local call
    for call in aicpu_abi_core_{copy,announce,plan}; do
        echo "int $call(void); int main(void) { return $call(); }" >"$call.c"
        quietly gcc -c "$call.c" -o old.o
        run aicpu-cc old.o
        expect_status 1
        expect_stderr_has "old.o has AI Core code that an older version of aicpu compiled"
    done
    for call in aicpu_abi_core_{announce,plan}; do
        run gcc "$call.c" -L"$AICPU_TEST_PREFIX/lib" -laicpu-aicore -laicpu
        expect_stderr_has "an older version of aicpu compiled this AI Core code; rebuild it"
        LD_LIBRARY_PATH=$AICPU_TEST_PREFIX/lib run ./a.out
        expect_failure
        expect_stderr_has "rebuild it"
    done
}

test_the_old_ai_core_library_is_refused() {
    echo 'void *aicpu_abi_services(void); int main(void) { return !aicpu_abi_services(); }' >old.c
    quietly aicpu-cc old.c
    run ./a.out
    expect_status 127
    expect_stderr_has "has AI Core code that an older version of aicpu compiled; rebuild it"
}

test_names_that_aicpu_has_gained_stay_the_programs() {
    local name
    AICPU_CXX=g++ run aicpu-cc --no-lint -MD -fdiagnostics-color=always "$sources/clashes.asc" \
        -I "$AICPU_TEST_PREFIX/share/aicpu/cann/include" -o demo
    expect_status 0
    for name in dstRepeatSize max CACHE_LINE_SIZE float16_t MakeShape trap aclrtBinaryUnLoad PRELOAD; do
        expect_stderr_has "clashes.asc has its own '$name'"
    done
    expect_equal "$(grep -c . <<<"$stderr")" 9
    quietly ./demo
    expect_stdout_has "] 1 2 3 4 5"
    grep -oP '/\S+\.h' demo.d | xargs ls >dependencies
    run grep -c headers-0 demo
    expect_stdout 0
    quietly aicpu-lint "$sources/clashes.asc"
}

test_a_clash_in_a_plain_file_and_a_real_mistake() {
    local compiler
    for compiler in g++ clang++; do
        printf '%s\n' '#include <acl/acl.h>' 'typedef int aclrtBinHandle, div;' \
            'enum { ACL_ERROR_RT_FILE_OPEN };' 'int main(void) { return ACL_ERROR_RT_FILE_OPEN + numAttrs; }' >host.c
        AICPU_CXX=$compiler run aicpu-cc -DnumAttrs=0 -I "$headers" host.c
        expect_status 0
        expect_equal "$(grep -c "^aicpu-cc: warning: host.c has .*its own " <<<"$stderr")" 4
        quietly ./a.out

        echo 'int wrong = typo;' >>host.c
        AICPU_CXX=$compiler run aicpu-cc host.c
        expect_status 1
        expect_stderr_has "host.c:2:13: error: "
        expect_stderr_lacks "has its own"
    done
}

test_c_may_have_a_member_or_a_function_named_like_a_lacking_one() {
    cat >host.c <<'END'
#include <acl/acl.h>
static int zero(void) { return 0; }
static const struct { int (*aclrtCntNotifyCreate)(void); } api = { zero }, *table = &api;
int main(void) { return api.aclrtCntNotifyCreate() + table->aclrtCntNotifyCreate() + aclrtCntNotifyReset(); }
int aclrtCntNotifyReset(void) { return 0; }
END
    local compiler
    for compiler in gcc clang aicpu-cc; do
        run "$compiler" -I "$headers" -Wno-error=implicit-function-declaration -c host.c
        expect_status 0
        gcc host.o
        ./a.out
    done
}

test_host_code_that_depends_on_the_architecture_draws_a_warning() {
    local line text
    while read -r line text; do
        printf '%b\n' "$text" >k.asc
        AICPU_CXX=g++ run aicpu-cc --no-lint -fsyntax-only k.asc
        expect_status 0
        expect_equal "$(sed -E 's/.* k.asc:([0-9]+): host code depends on this test .*/\1/' <<<"$stderr")" "${line#-}"
    done <<'END'
2 int main() {\n#if __NPU_ARCH__ == 2201\nreturn 1;\n#endif\n}
2 #if 0\n#elif __NPU_ARCH__ > 2000\nint main() { return 1; }\n#endif
1 #if __NPU_ARCH__ == 2201\n#define CORES 20\n#else\n#define CORES 28\n#endif\nint main() { return CORES; }
1 #if __NPU_ARCH__ == 2201\nconst int n = 1;\n#else\nconst int n = 2;\n#endif\nint main() { return n; }
- #if __NPU_ARCH__ == 2201\nconst int n = 1;\n#endif\n__aicore__ int f() {\n#if __NPU_ARCH__ == 2201\nreturn n;\n#endif\nreturn 0; }\nint main() { return 0; }
- int main() {\n#if defined(__NPU_ARCH__) && __NPU_ARCH__ == 2201\nreturn 1;\n#endif\n}
- #ifdef __CCE_AICORE__\nint f() {\n#if __NPU_ARCH__ == 2201\nreturn 1;\n#endif\nreturn 0; }\n#endif
END
    printf 'int main() {\n#if __NPU_ARCH__ == 2201\nreturn 7;\n#endif\n}\n__aicore__ void f() {}\n' >k.asc
    quietly aicpu-cc --no-lint -D__NPU_ARCH__=2201 k.asc
    run ./a.out
    expect_status 7
}

tap_main "$@"
