/* Select. */
#include <aicpu/aicore/select_abi.h>

#include "runtime/aicore/fixture/lanes.h"

static struct tensor draw_bits(size_t bytes)
{
    const struct tensor bits = reserve(UB, U8, bytes);
    for (size_t i = 0; i < bytes; i++)
        put_bits(bits, i, (uint64_t)random_between(0, 255));
    return bits;
}

/* Moves an argument of the call to the compare register. Returns the selector that is left. */
static const struct aicore_tensor_view *use_register(struct aicore_vector_call *call,
                                                     enum aicore_select_mode mode,
                                                     const struct tensor *bits, struct tensor b)
{
    const struct tensor address = filled(UB, U32, 4, bits->view.address);
    const struct tensor held[] = { *bits, b, address };
    aicpu_abi_core_set_compare_register(&held[mode].view);
    call->scalar = NULL;
    return mode == AICORE_SELECT_SCALAR ? &bits->view : NULL;
}

static void check_random_call(enum aicore_dtype dtype, enum aicore_select_mode mode)
{
    struct form form;
    draw_form(&form, dtype, true);
    const struct tensor a = draw_source(dtype, &form, true);
    const struct tensor b = draw_source(dtype, &form, true);
    const struct tensor bits = draw_bits(form.repeats * form.per_repeat / 8 + 16);
    const bool is_in_place = !random_between(0, 3);
    const struct tensor to = is_in_place ? a : draw_source(dtype, &form, false);
    const struct tensor expected = reserve(UB, dtype, to.count);
    memcpy(data_of(expected.view), data_of(to.view), bytes_of(dtype, to.count));
    struct aicore_vector_call call = { "Select", form.lanes, draw_operand(&form, &to),
                                       draw_operand(&form, &a), .scalar = data_of(b.view) };
    if (is_in_place)
        call.to = call.a = plain(&a);
    if (mode != AICORE_SELECT_SCALAR)
        call.b = draw_operand(&form, &b);
    for (size_t i = 0; i < form.repeats * form.per_repeat; i++) {
        const size_t repeat = i / form.per_repeat;
        const size_t lane = i % form.per_repeat;
        const size_t bit = mode == AICORE_SELECT_SAME_BITS ? lane : i;
        if (form_enables(&form, repeat, lane))
            put_bits(expected, place_of_lane(call.to, repeat, lane),
                     get_bits(bits, bit / 8) >> bit % 8 & 1
                         ? get_bits(a, place_of_lane(call.a, repeat, lane))
                         : get_bits(b, call.b.view ? place_of_lane(call.b, repeat, lane) : 0));
    }
    const bool has_all_arguments = form.lanes.form == AICORE_FORM_COUNT || random_between(0, 2);
    const struct aicore_tensor_view *selector =
        has_all_arguments ? &bits.view : use_register(&call, mode, &bits, b);
    aicpu_abi_core_select(&call, selector, mode);
    expect(!memcmp(data_of(to.view), data_of(expected.view), bytes_of(dtype, to.count)));
    release_tensors();
}

KernelTest(select, random_calls_match_the_oracle)
{
    for (int i = 0; i < 300; i++)
        check_random_call(i % 2 ? F16 : F32, (enum aicore_select_mode)(i % 3));
}

KernelTest(select, bytes_and_long_integers_match_the_oracle, .arch = 3510)
{
    for (int i = 0; i < 30; i++)
        check_random_call(i % 2 ? I8 : U64, (enum aicore_select_mode)(i % 3));
}

KernelTest(select, limits)
{
    const struct tensor x = filled(UB, F32, 512, 1);
    const struct tensor bits = filled(UB, U8, 32, 0);
    const struct tensor odd = slice(bits, 8);
    const struct aicore_vector_call call = { "Select", first_elements(512), plain(&x), plain(&x),
                                             plain(&x) };
    aicpu_abi_core_select(&call, &bits.view, AICORE_SELECT_SAME_BITS);
    expect_warning("selMask runs past its declared size: it takes 64 bytes",
                   aicpu_abi_core_select(&call, &bits.view, AICORE_SELECT_TENSORS));
    expect_failure("selMask is misaligned",
                   aicpu_abi_core_select(&call, &odd.view, AICORE_SELECT_SAME_BITS));
    const struct tensor enough = filled(UB, U8, 64, 0);
    expect_warning("use VSEL_TENSOR_TENSOR_MODE",
                   aicpu_abi_core_select(&call, &enough.view, AICORE_SELECT_SCALAR));
}
