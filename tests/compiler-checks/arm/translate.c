#include "arm/translate.h"

#include <criterion/criterion.h>
#include <string.h>

#include "arm/fp16.h"
#include "arm/preprocessed.h"

#define BARRIER "aicpu_abi_store_barrier()"

/* Null if nothing changes. */
static char *translate_file(const char *source, enum arm_assembly_mode mode, bool may_be_intel)
{
    g_autoptr(GString) text = g_string_new(source);
    GString *out = arm_translate_assembly(text, mode, may_be_intel);
    return out ? g_string_free(out, false) : NULL;
}

/* `inside` is what stands between the parentheses of an asm statement. */
static char *translate(const char *inside)
{
    g_autofree char *source = g_strdup_printf("void f() { asm volatile(%s); }", inside);
    return translate_file(source, ARM_ASSEMBLY_EMULATE, false);
}

static unsigned count(const char *text, const char *part)
{
    unsigned found = 0;
    for (; text && (text = strstr(text, part)); text++)
        found++;
    return found;
}

static void expect_emulated(const char *inside, const char *part, unsigned times)
{
    g_autofree char *out = translate(inside);
    cr_expect(out && !strstr(out, ".error") && count(out, part) == times, "%s gives %s", inside,
              out);
}

static void expect_refused(const char *inside, const char *name)
{
    g_autofree char *out = translate(inside);
    g_autofree char *message = g_strdup_printf("the ARM instruction '%s'", name);
    cr_expect(out && strstr(out, message), "%s gives %s", inside, out);
}

Test(arm, each_option_of_a_data_barrier_in_each_case)
{
    static const char *const options[] = { "sy",  "st",    "ld",   "ish",   "ishst", "ishld",
                                           "nsh", "nshst", "osh",  "nshld", "oshst", "oshld",
                                           "#11", "15",    "#0xf", "ISH",   "IshSt" };
    static const char *const mnemonics[] = { "dmb", "dsb", "DMB", "Dsb" };
    for (size_t i = 0; i < G_N_ELEMENTS(mnemonics); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(options); j++) {
            g_autofree char *inside =
                g_strdup_printf("\"%s\\t\" \"%s\" ::: \"memory\"", mnemonics[i], options[j]);
            expect_emulated(inside, BARRIER, 1);
        }
    }
}

Test(arm, several_instructions_with_labels_and_comments)
{
    expect_emulated("\"dsb sy; isb\\n\\tdmb ish\\r\\n\"", BARRIER, 2);
    expect_emulated("\"1: dmb ish // dmb sy\\n# dsb sy\\n /* dmb ld; */ l%=: yield\" :", BARRIER,
                    1);
    expect_emulated("R\"x(\n  dmb ish\n  isb sy\n)x\"", "lfence", 1);
    expect_emulated("\"dmb %0\" : : \"i\"(11)", BARRIER, 1);
    expect_emulated("\"sevl; wfe; sev; nop; .p2align 4\"", "wait_for_event", 1);
    expect_emulated("\"nop // nothing\"", "nop", 0);
    expect_emulated("\"isb\"", BARRIER, 0);
}

Test(arm, an_operand_is_evaluated_once)
{
    expect_emulated("\"dc civac, %0; dc cvau, %x0\" :: \"r\"(p++)", "p++", 1);
    expect_emulated("\"dc zva, %[at]; dc zva, %0\" :: [at] \"r\"(p++)", "p++", 1);
    expect_emulated("\"prfm pldl1keep, [%x[a], #64]\" :: [a] \"r\"(f(a, ':', \")\"))",
                    "f(a, ':', \")\")", 1);
    expect_emulated("\"prfm PSTL2STRM, %0\" :: \"Q\"(*p)", "(void)&(*p)", 1);
    expect_emulated("\"mrs %1, cntfrq_el0; mrs %x0, CNTPCT_EL0\" : \"=r\"(a), \"=r\"(b)",
                    "x1 = aicpu_abi_arm_frequency(); __aicpu_x0 = aicpu_abi_arm_counter()", 1);
    expect_emulated("\"dmb ish\" : \"=r\"(a) : \"0\"(b)", "(a) = (__typeof__(a))(b)", 1);
    expect_emulated("\"\" : \"+w\"(v)", "\"+w\"", 0);
}

Test(arm, any_other_instruction_is_refused_by_name)
{
    static const char *const cases[][2] = {
        { "\"wfi\"", "wfi" },
        { "\"dmb ish; LDAXR %w0, %1\" : \"=r\"(a) : \"Q\"(*p)", "LDAXR" },
        { "\"ldr %0, %1\" : \"=r\"(a) : \"m\"(*p)", "ldr" },
        { "\"str %1, %0\" : \"=m\"(*p) : \"r\"(a)", "str" },
        { "\"add %0, %1, %2\" : \"=r\"(a) : \"r\"(b), \"r\"(c)", "add" },
        { "\"mov %0, #5\" : \"=r\"(a)", "mov" },
        { "\"mov %0, sp\" : \"=r\"(a)", "mov" },
        { "\"mov x0, %0\" :: \"r\"(a)", "mov" },
        { "\"mov %w0, %w1\" : \"=r\"(a) : \"r\"(b)", "mov" },
        { "\"mov %0, 5\" : \"=r\"(a)", "mov" },
        { "\"mov %w0, 0x1f\" : \"+r\"(a)", "mov" },
        { "\"mov %0, fp\" : \"=r\"(a)", "mov" },
        { "\"mov %0, %1\" : \"+r\"(a) : \"r\"(b)", "mov" },
        { "\"mov %0, %1\" : \"=r\"(a) : \"ri\"(b)", "mov" },
        { "\"nop; mov %0, %2; mov %1, %3\" : \"=&r\"(a), \"=r\"(b) : \"r\"(c), \"r\"(d)", "mov" },
        { "\"rbit %0, %1\" : \"=r\"(a) : \"r\"(b)", "rbit" },
        { "\"fmla %0.4s, %1.4s, %2.4s\" : \"+w\"(a) : \"w\"(b), \"w\"(c)", "fmla" },
        { "\"frintn %s0, %s1\" : \"=w\"(a) : \"w\"(b)", "frintn" },
        { "\"crc32w %w0, %w0, %w1\" : \"+r\"(a) : \"r\"(b)", "crc32w" },
        { "\"fneg d0, d1\"", "fneg" },
        { "\"cnt v0.8b, v0.8b\"", "cnt" },
        { "\"1: subs %0, %0, 1; b.ne 1b\" : \"+r\"(a)", "subs" },
        { "\".inst 0xd503201f\"", ".inst" },
        { "\"msr fpcr, %0\" :: \"r\"(a)", "msr" },
        { "\"mrs %0, midr_el1\" : \"=r\"(a)", "mrs %0, midr_el1" },
        { "\"dc ivac, %0\" :: \"r\"(a)", "dc ivac, %0" },
        /* An assembler for AArch64 refuses these too. */
        { "\"dmb\"", "dmb" },
        { "\"dmb all\"", "dmb all" },
        { "\"mrs %w0, cntvct_el0\" : \"=r\"(a)", "mrs %w0, cntvct_el0" },
        { "\"mrs %3, cntvct_el0\" : \"=r\"(a)", "mrs %3, cntvct_el0" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_refused(cases[i][0], cases[i][1]);
}

Test(arm, x86_assembly_is_left_alone)
{
    static const char *const cases[] = {
        "\"\" ::: \"memory\"",
        "\"nop\"",
        "\"rep; nop # like yield, a[1]\"",
        "\"mfence\" ::: \"memory\"",
        "\"rdtsc\" : \"=a\"(low), \"=d\"(high)",
        "\"lock; xaddl %0, %1\" : \"+r\"(a), \"+m\"(*p)",
        "\"mov %1, %0\" : \"=r\"(a) : \"r\"(b)",
        "\"mov %[from], %[to]\" : [to] \"=r\"(a) : [from] \"r\"(b)",
        "\"mov %0, %1\" : \"+r\"(a), \"=r\"(b)",
        "\"mov %2, %0; mov %0, %1\" : \"=&r\"(a), \"=r\"(b) : \"r\"(c)",
        "\"mov %0, %1\" : \"+r\"(a) : \"m\"(*p) : \"memory\"",
        "\"mov %0, 16\" : : \"r\"(a)",
        "\"add (%1,%2,4), %0\" : \"+r\"(a) : \"r\"(b), \"r\"(c)",
        "\"imul %2, %1, %0\" : \"=r\"(a) : \"r\"(b), \"i\"(3)",
        "\"xchg %b0, %h0\" : \"+Q\"(a)",
        "\"movl x0, %%eax\" ::: \"eax\"",
        "\"call x1\"",
        "\"str %0\" : \"=r\"(a)",
        "\"stmxcsr %0; ldmxcsr %0; std; stosb\" : \"+m\"(a)",
        "\"crc32w %1, %0\" : \"+r\"(a) : \"r\"(b)",
        "\"packsswb %1, %0\" : \"+x\"(a) : \"x\"(b)",
        "\"mov {(%1), %0|%0, [%1]}\" : \"=r\"(a) : \"r\"(b)",
        "\".intel_syntax noprefix; mov eax, [rdi]; .att_syntax\"",
        "\"pause // yield\"",
        "\".ascii \\\"a, [b\\\"\"",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *out = translate(cases[i]);
        cr_expect_null(out, "%s gives %s", cases[i], out);
    }
    cr_expect_null(translate_file("void f() { asm(\"mov %0, [%1]\" : \"=r\"(a) : \"r\"(b)); }",
                                  ARM_ASSEMBLY_EMULATE, true));
}

Test(arm, a_statement_is_told_from_a_label_and_from_a_declaration)
{
    g_autofree char *out = translate_file(
        "void g() asm(\"yield\"); const char *s = \"asm(\\\"dmb sy\\\")\";\n"
        "namespace n { extern \"C\" { asm(\".arch armv8-a+crc\"); } }\n"
        "extern \"C\" void f() { void h() asm(\"wfe\"); register long r asm(\"x8\");\n"
        "  if (a(b)) asm(\"dmb sy\"); else asm(\"dmb sy\"); l: __asm(\"dmb sy\");\n"
        "  if constexpr (c) [[likely]] __asm__(\"dmb sy\"); for (;;) asm inline(\"dmb sy\"); }\n"
        "# 7 \"k.aicpu\"\nasm(\".globl f; f: rbit w0, w0; ret\");",
        ARM_ASSEMBLY_EMULATE, false);
    cr_expect_eq(count(out, BARRIER), 5, "%s", out);
    cr_expect_eq(count(out, "do {"), 5, "%s", out);
    cr_expect_eq(count(out, "asm(\"yield\")") + count(out, "asm(\"wfe\")"), 2, "%s", out);
    cr_expect_eq(count(out, ".arch") + count(out, "x8"), 0, "%s", out);
    cr_expect_eq(count(out, "'rbit' at k.aicpu:7"), 1, "%s", out);
}

Test(arm, the_tokens_after_a_statement_keep_their_line)
{
    g_autofree char *out = translate_file("# 10 \"a b.h\" 1\nvoid f() { asm(\"dmb \"\n"
                                          "# 11 \"a b.h\" 3 4\n\"ish\"\n"
                                          "# 11 \"a b.h\"\n::: \"memory\"\n); same;\nnext; }",
                                          ARM_ASSEMBLY_EMULATE, false);
    cr_assert_eq(count(out, BARRIER), 1, "%s", out);
    struct preprocessed reader = preprocessed_start(out, strlen(out));
    unsigned seen = 0;
    for (; reader.token.kind != AICPU_TOKEN_END; preprocessed_next(&reader)) {
        const unsigned line = preprocessed_is(&reader, "do")     ? 10
                              : preprocessed_is(&reader, "same") ? 12
                              : preprocessed_is(&reader, "next") ? 13
                                                                 : 0;
        seen += line && reader.line.number == line && reader.line.is_system == (line == 10);
    }
    cr_expect_eq(seen, 3, "%s", out);
}

Test(arm, on_aarch64_the_instructions_stay_and_each_barrier_gets_a_call)
{
    g_autofree char *out =
        translate_file("void f() { asm(\"wfi\"); if (a) asm(\"clrex; dsb sy\"); }",
                       ARM_ASSEMBLY_SHOW_BARRIERS, false);
    cr_expect_str_eq(out, "void f() { asm(\"wfi\"); if (a) do { " BARRIER
                          "; asm(\"clrex; dsb sy\"); } while (0); }");
}

static bool uses_fp16(const char *source)
{
    g_autoptr(GString) text = g_string_new(source);
    return arm_uses_fp16(text);
}

Test(arm, fp16_is_the_compilers_unless_the_source_declares_it)
{
    cr_expect(uses_fp16("typedef __fp16 half; void f(__fp16);"));
    cr_expect(uses_fp16("using half = __fp16; typedef int a; using b = __fp16;"));
    cr_expect_not(uses_fp16("const char *s = \"__fp16\"; int __fp16s;"));
    cr_expect_not(uses_fp16("typedef unsigned short __fp16; __fp16 a;"));
    cr_expect_not(uses_fp16("using __fp16 = half; __fp16 a;"));
}

/* The compiler reports malformed text. The translator only has to survive it. */
Test(arm, random_text_is_survived)
{
    static const char *const pieces[] = {
        "asm",
        "asm(",
        "(",
        ")",
        "{",
        "}",
        ";",
        ":",
        "::",
        "\"",
        "\\",
        "R\"",
        "\"\"",
        "[",
        "]",
        ",",
        "\n",
        "\n#",
        " 1 \"f\"",
        "\"=r\"",
        "\xff",
        "register ",
        "'",
        "\"dmb sy\"",
        "\"mrs %0, cntvct_el0\"",
        "\"dc zva, %[a]\"",
        "\"0\"(a)",
        "\"=r\"(a)",
        "\"mov %0, %1\"",
        "{ asm(\"isb\"",
        "R\"(",
        ")\"",
    };
    GRand *random = g_rand_new_with_seed(1);
    unsigned changed = 0;
    for (unsigned round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int left = g_rand_int_range(random, 0, 24); left > 0; left--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *out = translate_file(text->str, ARM_ASSEMBLY_EMULATE, false);
        changed += out != NULL;
        cr_assert(!out || strstr(text->str, "asm"), "%s", text->str);
    }
    cr_expect_gt(changed, 0);
    g_rand_free(random);
}
