#include "reuse/model/nest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "findings/place.h"

struct nest *nest_new(void)
{
    struct nest *nest = g_new0(struct nest, 1);
    nest->names = g_ptr_array_new();
    nest->mentions = g_array_new(false, false, sizeof(struct mention));
    nest->conditions = g_array_new(false, false, sizeof(struct condition));
    nest->accesses = g_array_sized_new(false, false, sizeof(struct access), 1);
    nest->invariants = g_array_sized_new(false, false, sizeof(struct access), 1);
    nest->assumes = g_ptr_array_new();
    return nest;
}

void nest_free(struct nest *nest)
{
    g_ptr_array_unref(nest->names);
    g_array_unref(nest->mentions);
    g_array_unref(nest->conditions);
    g_array_unref(nest->accesses);
    g_array_unref(nest->invariants);
    g_ptr_array_unref(nest->assumes);
    g_free(nest);
}

void nest_skip(struct nest *nest, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!nest->skipped)
        nest->skipped = aicpu_intern(g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

const char *reuse_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = aicpu_intern(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return text;
}

void reuse_add_once(GPtrArray *texts, const char *text)
{
    if (!g_ptr_array_find(texts, text, NULL))
        g_ptr_array_add(texts, (void *)text);
}

loop_set nest_coupled(const struct nest *nest, loop_set loops)
{
    loop_set coupled = 0;
    for (unsigned i = 0; i < nest->loop_count; i++) {
        for (const struct condition *condition = nest_condition(nest, nest->loops[i].condition);
             condition; condition = nest_condition(nest, condition->earlier)) {
            const loop_set joined = polynomial_counters(&condition->slack);
            coupled |= joined & loops && loop_set_count(joined) > 1 ? joined : 0;
        }
    }
    return coupled & ~loops ? nest_coupled(nest, loops | coupled) : coupled;
}

static void spell_term(const struct nest *nest, struct term term, bool is_alone, GString *text)
{
    const bool is_negative = term.coefficient < 0;
    g_string_append(text, text->len ? is_negative ? " - " : " + " : is_negative ? "-" : "");
    const char *times = "";
    if (!term.product || imaxabs(term.coefficient) != 1) {
        g_string_append_printf(text, "%jd", imaxabs(term.coefficient));
        times = " * ";
    }
    for (monomial rest = term.product; rest; rest >>= 8, times = " * ") {
        const int loop = monomial_counter(rest);
        const struct symbol *symbol = loop < 0 ? &nest->symbols[monomial_symbol(rest)] : NULL;
        const bool is_bare = loop >= 0 || !symbol->divisor ||
                             (is_alone && term.coefficient == 1 && term.product >> 8 == 0);
        g_string_append_printf(text, is_bare ? "%s%s" : "%s(%s)", times,
                               loop < 0 ? symbol->name : nest->loops[loop].name);
    }
}

const char *nest_spell(const struct nest *nest, const struct polynomial *sum)
{
    GString *text = g_string_new(sum->count ? "" : "0");
    const unsigned first = sum->count && !sum->terms[0].product;
    for (unsigned i = 0; i < sum->count; i++)
        spell_term(nest, sum->terms[(first + i) % sum->count], sum->count == 1, text);
    return aicpu_intern(g_string_free(text, false));
}

double nest_size_of(const struct nest *nest, monomial symbols)
{
    double size = 1;
    for (; symbols; symbols >>= 8)
        size *= nest->symbols[monomial_symbol(symbols)].size;
    return size;
}

loop_set lvalue_counters(const struct lvalue *lvalue)
{
    loop_set loops = 0;
    for (unsigned i = 0; i < lvalue->rank; i++)
        loops |= polynomial_counters(&lvalue->dimensions[i].index);
    return loops;
}

bool lvalue_is_scalar(const struct lvalue *lvalue)
{
    for (unsigned i = 0; i < lvalue->rank; i++)
        if (!lvalue->dimensions[i].is_implicit)
            return false;
    return true;
}

bool lvalue_equal(const struct lvalue *a, const struct lvalue *b)
{
    bool is_equal = a->base == b->base && a->path == b->path && a->rank == b->rank;
    for (unsigned i = 0; is_equal && i < a->rank; i++)
        is_equal = polynomial_equal(&a->dimensions[i].index, &b->dimensions[i].index);
    return is_equal;
}

enum overlap lvalue_overlap(const struct lvalue *a, const struct lvalue *b)
{
    if (a->base != b->base)
        return OVERLAP_NONE;
    for (const char *left = a->path, *right = b->path; *left && *right;) {
        const size_t length = 1 + strcspn(left + 1, ".[");
        if (length != 1 + strcspn(right + 1, ".[") || strncmp(left, right, length) != 0)
            return *left == '[' && *right == '[' ? OVERLAP_RESHAPED : OVERLAP_NONE;
        left += length;
        right += length;
    }
    return OVERLAP_NESTED;
}

const char *lvalue_array(const struct lvalue *lvalue)
{
    const char *end = strrchr(lvalue->path, ']');
    return reuse_text("%s%.*s", lvalue->base, end ? (int)(end - lvalue->path) : 0, lvalue->path);
}

bool lvalue_may_overlap(const struct lvalue *a, const struct lvalue *b)
{
    const enum storage known = MIN(a->storage, b->storage);
    const enum storage unknown = MAX(a->storage, b->storage);
    return known != STORAGE_AUTOMATIC &&
           (unknown == STORAGE_ANY || (unknown == STORAGE_PASSED && known != STORAGE_LOCAL));
}
