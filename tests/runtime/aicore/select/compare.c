/* Compare, Compares and the compare register. */
#include <aicpu/aicore/select_abi.h>

#include "runtime/aicore/fixture/lanes.h"

/* Unlike in IEEE 754, NE is false for a NaN. */
static bool holds(enum aicore_comparison mode, long double a, long double b)
{
    return (bool[]){ (a < b), (a > b), a == b, a <= b, a >= b, (a < b || a > b) }[mode];
}

static void check_random_call(enum aicore_dtype dtype, enum aicore_comparison mode)
{
    struct form form;
    draw_form(&form, dtype, true);
    const bool has_count = form.lanes.form == AICORE_FORM_COUNT;
    const bool has_mask = !has_count && this_kernel()->arch == 3510;
    if (has_count)
        form.lanes.count = (int64_t)(form.repeats * form.per_repeat);
    form.lanes.repeats = (int32_t)form.repeats;
    const struct tensor a = draw_source(dtype, &form, true);
    const struct tensor b = slice(a, form.per_repeat / 8);
    const struct tensor to = filled(UB, U8, form.repeats * form.per_repeat / 8 + 1, 0x5A);
    struct aicore_vector_call call = { "Compare", form.lanes, plain(&to), draw_operand(&form, &a) };
    if (random_between(0, 1))
        call.b = draw_operand(&form, &b);
    else
        call.scalar = data_of(b.view);
    aicpu_abi_core_compare(&call, mode);
    for (size_t i = 0; i < form.repeats * form.per_repeat; i++) {
        const size_t repeat = i / form.per_repeat;
        const size_t lane = i % form.per_repeat;
        expect_equal(get_bits(to, i / 8) >> i % 8 & 1,
                     (!has_mask || form_enables(&form, repeat, lane)) &&
                         holds(mode, get(a, place_of_lane(call.a, repeat, lane)),
                               get(b, call.scalar ? 0 : place_of_lane(call.b, repeat, lane))));
    }
    expect_equal(get(to, to.count - 1), 0x5A);
    release_tensors();
}

KernelTest(compare, random_calls_match_the_oracle)
{
    for (int i = 0; i < 240; i++)
        check_random_call(i / 6 % 2 ? F16 : F32, (enum aicore_comparison)(i % 6));
    for (int i = 0; i < 20; i++)
        check_random_call(I32, AICORE_COMPARE_EQ);
}

KernelTest(compare, random_calls_match_the_oracle_on_3510, .arch = 3510)
{
    static const enum aicore_dtype dtypes[] = { I8, U8, I16, U16, I32, U32, I64, U64, BF16, F32 };
    for (int i = 0; i < 120; i++)
        check_random_call(dtypes[i / 12], (enum aicore_comparison)(i % 6));
}

static void compare_first(struct tensor to, struct tensor a, int64_t count)
{
    const struct aicore_vector_call call = { "Compare", first_elements(count), plain(&to),
                                             plain(&a), plain(&a) };
    aicpu_abi_core_compare(&call, AICORE_COMPARE_GE);
}

KernelTest(compare, a_partial_repeat_is_left_out, .warning = "the last 36 of the 100 elements")
{
    const struct tensor to = filled(UB, U64, 2, 0);
    compare_first(to, filled(UB, F32, 128, 1), 100);
    expect_elements(to, UINT64_MAX, 0);
}

KernelTest(compare, the_register_gets_the_enabled_lanes)
{
    const struct tensor a = counting(UB, F16, 128, 0);
    const struct tensor b = filled(UB, F16, 128, 3);
    const struct tensor to = filled(UB, U64, 5, 9);
    const struct aicore_vector_call call = { "Compare", first_lanes(68, 1), .a = strided(&a, 1, 0),
                                             .b = strided(&b, 1, 0) };
    aicpu_abi_core_compare(&call, AICORE_COMPARE_GT);
    const struct tensor middle = slice(to, 2);
    aicpu_abi_core_get_compare_register(&middle.view);
    expect_elements(to, 9, 9, UINT64_MAX - 15, 15, 9);
}

KernelTest(compare, limits)
{
    const struct tensor x = filled(UB, I32, 64, 1);
    const struct tensor odd = slice(x, 2);
    expect_warning("only with CMPMODE::EQ", compare_first(x, x, 64));
    expect_failure("past a multiple of 16", aicpu_abi_core_set_compare_register(&odd.view));
}
