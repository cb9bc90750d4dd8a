/* Seeded properties of the rewriter, over text made of the fragments that it cares about. */
#include <criterion/criterion.h>
#include <string.h>

#include "lowering.h"

#define ROUNDS 3000
#define DEEP 100000

/* The first HARMLESS of them cannot make a launch, a kernel or a `template extern`. */
static const char *const fragments[] = {
    "k",         " ",           "\n",
    "\r\n",      "\\\n",        "(",
    ")",         "{",           "}",
    "[",         "]",           ";",
    ",",         "::",          "->",
    "##",        "1'0",         "\"",
    "'",         "R\"x(",       ")x\"",
    "/*",        "*/",          "//",
    "< ",        ">",           ">>>",
    "\xB0\xA1",  "\n#if 0\n",   "\n#if A\n",
    "\n#else\n", "\n#endif\n",  "\n#define M ",
    "template",  "<<<",         "<",
    " extern ",  " __aicpu__ ", " k<<<1>>>(p);",
    "operator",  "\r",
};
#define HARMLESS 34

static GString *random_text(GRand *random, int kinds)
{
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 0, 60); left > 0; left--)
        g_string_append(text, fragments[g_rand_int_range(random, 0, kinds)]);
    return text;
}

Test(properties, text_without_launches_comes_out_unchanged)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) text = random_text(random, HARMLESS);
        g_auto(lowering_t) result = lower(text->str, text->len, true);
        cr_assert(g_string_equal(text, result.text) && !result.first_fault, "%s", text->str);
    }
}

Test(properties, lines_and_offsets_hold_for_any_text)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int changed = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) text = random_text(random, G_N_ELEMENTS(fragments));
        g_auto(lowering_t) result = lower(text->str, text->len, true);
        cr_assert_null(result.broken, "%s: %s", result.broken, text->str);
        changed += !g_string_equal(text, result.text);
    }
    cr_assert_gt(changed, ROUNDS / 10);
}

Test(properties, a_truncated_launch_ends_in_a_diagnostic)
{
    const char *text = "n::k<A<1>><<<f(a[1], \"x\"), /* y */ nullptr, g<B<C>>()>>>(p, 4);";
    const size_t first = (size_t)(strstr(text, "<<<") - text) + 3;
    const size_t last = (size_t)(strstr(text, "(p") - text);
    for (size_t size = first; size <= last; size++) {
        g_auto(lowering_t) result = lower(text, size, false);
        cr_assert_not_null(result.first_fault, "%.*s", (int)size, text);
    }
}

Test(properties, deep_nesting_ends_in_a_diagnostic)
{
    static const char *const layers[] = { "k<<<", "k<<<(", "k<<<{[", "><<<", ")<<<" };
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int depth = 0; depth < DEEP; depth++)
            g_string_append(text, layers[i]);
        g_auto(lowering_t) result = lower(text->str, text->len, true);
        cr_assert(result.first_fault && !result.broken, "%s", layers[i]);
    }
}
