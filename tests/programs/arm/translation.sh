#!/usr/bin/env bash
# How the driver and the linter treat ARM source on x86-64: refusals, messages and side outputs.
# shellcheck source=tests/support/pages.sh
. "$(dirname "$0")/../../support/pages.sh"

sources=$AICPU_TEST_SOURCE/tests/programs/sources/arm

only_on_x86() {
    [[ $(uname -m) == x86_64 ]] || skip "this machine runs the real instructions"
}

test_another_instruction_is_refused_with_its_place_and_the_recipe() {
    only_on_x86
    mkdir "my include"
    printf '\xef\xbb\xbf// a header\r\n#define SWAP(v) \\\r\n asm("rbit %%w0, %%w0" : "+r"(v))\r\n' >"my include/swap.h"
    printf '#include "swap.h"\n__global__ __aicpu__ unsigned k(int *p)\n{\n    SWAP(*p);\n}\n' >k.aicpu
    for compiler in g++ clang++; do
        AICPU_CXX=$compiler run aicpu-cc -I"my include" -O2 -c k.aicpu
        expect_status 1
        grep -E "^k\.aicpu:4:.* aicpu cannot emulate the ARM instruction 'rbit'\." <<<"$stderr"
        expect_stderr_has "see 'Running under qemu' in docs/arm.md"
        [[ ! -e k.o ]]
    done
    grep -qx '## Running under qemu' "$AICPU_TEST_SOURCE/docs/arm.md"
}

test_the_refusal_in_the_manual() {
    only_on_x86
    code_block docs/arm.md "// reverse.asc" >reverse.asc
    code_block docs/arm.md "// reverse.aicpu" >reverse.aicpu
    run aicpu-cc reverse.aicpu reverse.asc
    expect_status 1
    expect_stderr_has "$(code_block docs/arm.md "cannot emulate")"
}

test_system_calls_registers_and_assembly_files_are_refused_too() {
    only_on_x86
    echo 'long pid() { register long n asm("x8") = 172, r asm("x0");
        asm volatile("svc #0" : "=r"(r) : "r"(n)); return r; }
        long id() { return __builtin_arm_rsr64("midr_el1"); }' >k.aicpu
    run aicpu-cc -c k.aicpu
    expect_stderr_has "k.aicpu:2: Error: aicpu cannot emulate the ARM instruction 'svc'"
    expect_stderr_has "k.aicpu:3: Error: aicpu cannot emulate the ARM instruction 'mrs %0, midr_el1'"
    echo 'f: dmb ish' >f.S
    run aicpu-cc --device-code -c f.S
    expect_status 1
    expect_stderr_has "Running under qemu"
}

# The assembler of x86 accepts this statement, and would copy in the other direction.
test_arm_assembly_in_a_header_of_a_plain_file_is_not_taken_for_x86() {
    only_on_x86
    echo 'static long same(long a) { long b; __asm__("mov %0, %1" : "=r"(b) : "r"(a)); return b; }' >same.h
    printf '#include <same.h>\nlong f(long a) { return same(a); }\n' >plain.c
    run aicpu-cc --device-code -I. -c plain.c
    expect_status 1
    expect_stderr_has "aicpu cannot emulate the ARM instruction 'mov'"
}

test_x86_assembly_still_compiles_beside_arm_assembly() {
    only_on_x86
    echo '#include <cpuid.h>
        unsigned f(unsigned a) { unsigned b, c, d; __cpuid(0, a, b, c, d);
            asm volatile("pause; mov %1, %0" : "=r"(a) : "r"(b)); BARRIER; return a; }' >k.aicpu
    quietly aicpu-cc -S -DBARRIER= k.aicpu
    grep -q cpuid k.s
    quietly aicpu-cc -S '-DBARRIER=asm("dmb ish")' k.aicpu
    grep -q cpuid k.s
    grep -q aicpu_abi_store_barrier k.s
}

test_host_code_gets_no_arm() {
    only_on_x86
    echo 'void f() { asm("dmb ish"); }' >host.asc
    run aicpu-cc -c host.asc
    expect_status 1
}

test_a_translated_file_keeps_its_messages_dependencies_and_names() {
    cp "$sources/primitives.h" .
    printf '#include "primitives.h"\n#warning seen\n__global__ __aicpu__ unsigned k(void *)
        { dmb(ish); }\nvoid f() { int unused; }\n' >k.aicpu
    for compiler in g++ clang++; do
        AICPU_CXX=$compiler run aicpu-cc -g -Wall -MMD -MP -c k.aicpu -o out.o
        expect_status 0
        expect_equal "$(grep -c '^k.aicpu:2:.*warning.*seen' <<<"$stderr")" 1
        grep '^k.aicpu:5:.*unused' <<<"$stderr"
        expect_equal "$(tr -d '\134\n' <out.d | tr -s ' ' | grep -o '^out.o: k.aicpu\|primitives.h:')" \
            $'out.o: k.aicpu\nprimitives.h:'
        run grep -c 'aicpu-cc-\|translated' out.o out.d
        expect_stdout $'out.o:0\nout.d:0'
    done
}

test_clang_compiles_fp16_so_that_it_is_promoted_as_on_arm() {
    echo '#include <stdio.h>
        __fp16 twice(__fp16 h) { asm("dmb ish"); return h + h; }
        int main() { __fp16 h = 0.75; printf("%g %zu", twice(h), sizeof(h * h)); }' >half.c
    quietly aicpu-cc --device-code half.c
    quietly ./a.out
    expect_stdout "1.5 4"
}

test_a_mistake_beside_fp16_is_not_blamed_on_fp16() {
    only_on_x86
    echo 'void f(__fp16 *h) { MISTAKE; }' >k.aicpu
    run aicpu-cc -c '-DMISTAKE=__builtin_arm_wfi()' k.aicpu
    expect_status 1
    expect_stderr_has "aicpu cannot emulate the ARM instruction 'wfi'"
    cp k.aicpu plain.cpp
    run aicpu-cc --device-code -c -DMISTAKE=misspelt plain.cpp
    expect_status 1
    expect_stderr_has "undeclared identifier 'misspelt'"
}

test_fp16_in_a_kernels_signature_links_with_each_choice_of_compiler() {
    echo 'extern __global__ __aicpu__ unsigned k(__fp16 *);' >k.h
    echo '#include "k.h"
        __global__ __aicpu__ unsigned k(__fp16 *h) { return *h > 1; }' >k.aicpu
    echo '#include "k.h"
        int main(int argc, char **) { __fp16 h = 1; if (argc > 1) k<<<1, 0, 0>>>(&h, 2); }' >main.asc
    quietly aicpu-cc k.aicpu main.asc
    AICPU_CXX=g++ quietly aicpu-cc k.aicpu main.asc
}

test_aarch64_is_defined_only_on_request() {
    only_on_x86
    echo '#ifdef __aarch64__
        #include <arm_neon.h>
        #include <vector>
        float f(float16_t *h) { asm("dsb sy"); h[0] = 2; return vaddvq_f32(vcvt_f32_f16(vld1_f16(h))); }
        #else
        #error portable
        #endif' >k.aicpu
    run aicpu-cc -c k.aicpu
    expect_stderr_has "#error portable"
    AICPU_CXX=g++ quietly aicpu-cc -c -D__aarch64__ -D__ARM_NEON k.aicpu
    AICPU_CXX=clang++ quietly aicpu-cc -c -D__aarch64__ -D__ARM_NEON --no-lint k.aicpu
}

test_a_missing_simde_is_named() {
    only_on_x86
    echo '#include <arm_neon.h>' >neon.c
    run aicpu-cc --device-code -nostdinc -c neon.c
    expect_status 1
    expect_stderr_has "(Debian: libsimde-dev)"
}

test_the_linter_accepts_arm_source_and_still_applies_its_rules() {
    quietly aicpu-lint "$sources" "$AICPU_TEST_SOURCE/examples/arm" -- -march=armv8.2-a+crc -mcpu=tsv110
    printf '#include "primitives.h"\n__global__ __aicpu__ void k(void *) { dmb(ish); }\n' >k.aicpu
    run aicpu-lint k.aicpu -- -I"$sources"
    expect_status 1
    expect_stdout_has "[void-return]"
}

tap_main "$@"
