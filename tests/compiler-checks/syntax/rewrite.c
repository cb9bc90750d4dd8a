#include <criterion/criterion.h>
#include <string.h>

#include "lowering.h"

static void expect_rewrite(const char *text, bool is_device, const char *expected)
{
    g_auto(lowering_t) result = lower(text, strlen(text), is_device);
    cr_expect_null(result.broken, "%s: %s", text, result.broken);
    cr_expect_null(result.first_fault, "%s: %s", text, result.first_fault);
    cr_expect_str_eq(result.text->str, expected, "got: %s", result.text->str);
}

static void expect_host(const char *text, const char *expected)
{
    expect_rewrite(text, false, expected);
}

static void expect_unchanged(const char *text)
{
    expect_rewrite(text, true, text);
}

static void expect_fault(const char *text, const char *part)
{
    g_auto(lowering_t) result = lower(text, strlen(text), false);
    cr_assert_not_null(result.first_fault, "%s", text);
    cr_expect_not_null(strstr(result.first_fault, part), "%s: %s", text, result.first_fault);
    cr_expect_str_eq(result.text->str, text);
}

Test(rewrite, a_launch_keeps_its_columns)
{
    expect_host("    k<<<1, 0, s>>>(a, n);", "  $(k) (1, 0, s)  (a, n);");
    expect_host("k<<<1, 0, s>>>(a, n);", "$(k)(1, 0, s) (a, n);");
    expect_host("  k\n  <<<1,\n0>>>\n(a);", "$(k\n  ) (1,\n0)  \n(a);");
}

Test(rewrite, the_kernel_may_be_any_postfix_expression)
{
    expect_host("    ::a::b<<<1>>>(p);", "  $(::a::b) (1)  (p);");
    expect_host("    k<A<B>, (1 > 2)><<<1>>>(p);", " $$(k<A<B>, (1 > 2)>) (1)  (p);");
    expect_host("    t->k[i]<<<1>>>(p);", " $$(t->k[i]) (1)  (p);");
    expect_host("if (x)    (*f)<<<1>>>(p);", "if (x) $$((*f)) (1)  (p);");
    expect_host("else   k<<<1>>>(p);", "else $(k) (1)  (p);");
}

Test(rewrite, a_launch_value_may_hold_chevrons)
{
    expect_host("  k<<<f<A<B<C>>>(), 0, n >> 1>>>(p);", "$(k) (f<A<B<C>>>(), 0, n >> 1)  (p);");
    expect_host("  k<<<1, 0, v<A<B>>>>>(p);", "$(k) (1, 0, v<A<B>>)  (p);");
}

Test(rewrite, a_name_that_may_be_overloaded_lets_the_arguments_choose)
{
    expect_host("int k(A *);    k<<<1>>>(p);", "int k(A *);  $(k) (1)  (p);");
    expect_host("int k(A *), k(B *);   k<<<1>>>(p);", "int k(A *), k(B *);$$(k) (1)  (p);");
    expect_host("template <class T> int k(T *);   k<<<1>>>(p);",
                "template <class T> int k(T *);$$(k) (1)  (p);");
    expect_host("DECLARE(k);   k<<<1>>>(p);", "DECLARE(k);$$(k) (1)  (p);");
}

Test(rewrite, macros_may_hold_launches)
{
    expect_host("#define L(n)    k##n<<<1>>>(p)", "#define L(n) $$(k##n) (1)  (p)");
    expect_host("#define L    k<<<1>>>", "#define L $$(k) (1)  ");
}

Test(rewrite, chevrons_that_are_no_launch_stay)
{
    expect_unchanged("// k<<<1>>>(p);\n/* k<<<1>>>(p); */");
    expect_unchanged("// goes on \\\nk<<<1>>>(p);");
    expect_unchanged("puts(\"k<<<1>>>(p)\"); R\"x(\" k<<<1>>>(p) )\")x\";");
    expect_unchanged("friend S &operator<<<>(S &, T); operator<<<int>(a, b);");
    expect_unchanged("#if 0\nk<<<\n#endif\n");
    expect_unchanged("#error don't\nint n = 1'000;");
    expect_unchanged("vector<vector<vector<int>>>(3);");
}

Test(rewrite, template_extern_is_turned_round)
{
    expect_host("template extern int k<4>(void *);", "extern template int k<4>(void *);");
}

Test(rewrite, a_kernel_gets_a_return)
{
    expect_rewrite("__aicpu__ int k(void *); int k(void *) {}", true,
                   "__aicpu__ int k(void *); int k(void *) { return {};}");
    expect_rewrite("__aicpu__ int k(void *) try {} catch (...) {}", true,
                   "__aicpu__ int k(void *) try { return {};} catch (...) { return {};}");
    expect_rewrite("__aicpu__ int k(void *) { if (a) { b(); } }", true,
                   "__aicpu__ int k(void *) { if (a) { b(); }  return {};}");
    expect_rewrite("#define K __global__ __aicpu__\nK int k(void *) {}", true,
                   "#define K __global__ __aicpu__\nK int k(void *) { return {};}");
    expect_rewrite("__aicpu__ int k(void *) {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n}}", true,
                   "__aicpu__ int k(void *) {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} "
                   "return {};}");
}

Test(rewrite, nothing_else_gets_a_return)
{
    expect_unchanged("__aicpu__ int k(void *) { return 1; }");
    expect_unchanged("__aicpu__ int k(void *); int helper() {}");
    expect_unchanged("__aicpu__ void k(void *) {}");
    expect_unchanged("#define OPEN {\n__aicpu__ int k(void *) { if (a) OPEN } }");
}

Test(rewrite, a_malformed_launch_is_explained)
{
    expect_fault("k<<<1, 0, s>>(a);", "no matching '>>>'");
    expect_fault("<<<1>>>(a);", "the name of a kernel");
    expect_fault("k<<<>>>(a);", "the launch values");
    expect_fault("k<<<1>>>;", "the kernel's arguments");
}
