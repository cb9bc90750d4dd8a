/* GatherMask. */
#include <aicpu/aicore/select_abi.h>

#include "runtime/aicore/fixture/lanes.h"

#define UNTOUCHED 99

static bool is_chosen(const struct aicore_gather_mask_call *call, struct tensor pattern,
                      size_t repeat, size_t lane)
{
    if (call->pattern.view)
        return get_bits(pattern, repeat * 32 * (size_t)call->pattern.repeat_stride + lane / 8) >>
                   lane % 8 &
               1;
    if (call->built_in <= 2)
        return lane % 2 == call->built_in - 1U;
    return call->built_in == 7 || lane % 4 == call->built_in - 3U;
}

static void check_random_call(enum aicore_dtype dtype)
{
    const struct tensor from = reserve(UB, dtype, 2048);
    const struct tensor to = reserve(UB, dtype, 1025);
    const struct tensor pattern = reserve(UB, U8, 256);
    for (size_t i = 0; i < from.count; i++)
        put_bits(from, i, i + 100);
    for (size_t i = 0; i < pattern.count; i++)
        put_bits(pattern, i, (uint64_t)random_between(0, 255));
    memset(data_of(to.view), UNTOUCHED, bytes_of(dtype, to.count));
    struct aicore_gather_mask_call call = { plain(&to) };
    call.from = strided(&from, random_between(0, 2), random_between(0, 9));
    call.built_in = (uint8_t)random_between(1, 6 + (this_kernel()->arch != 2002));
    call.is_counter = random_between(0, 2);
    call.count = (uint32_t)random_between(1, 200);
    call.repeats = (uint32_t)random_between(1, 4);
    if (random_between(0, 1))
        call.pattern = strided(&pattern, 1, random_between(0, 2));
    const uint64_t count = aicpu_abi_core_gather_mask(&call);

    const bool is_spread = call.is_counter && this_kernel()->arch == 2002;
    const size_t lanes = call.is_counter && !is_spread ? call.count : 2048 / (size_t)bits_of(dtype);
    size_t expected = 0;
    for (size_t i = 0; i < (is_spread ? call.count : call.repeats * lanes); i++)
        if (is_chosen(&call, pattern, i / lanes, i % lanes))
            expect_equal(get_bits(to, expected++),
                         get_bits(from, place_of_lane(call.from, i / lanes, i % lanes)));
    expect_equal(count, expected);
    expect_equal(*data_of(slice(to, expected).view), UNTOUCHED);
    release_tensors();
}

KernelTest(gather_mask, random_calls_match_the_oracle)
{
    for (int i = 0; i < 150; i++)
        check_random_call(i % 2 ? U16 : U32);
}

KernelTest(gather_mask, a_count_is_spread_over_repeats_on_2002, .arch = 2002)
{
    for (int i = 0; i < 40; i++)
        check_random_call(i % 2 ? U16 : U32);
}

KernelTest(gather_mask, works_in_place_and_leaves_normal_mode)
{
    const struct tensor x = counting(UB, F32, 256, 1);
    struct aicore_gather_mask_call call = { plain(&x), strided(&x, 1, 8), .built_in = 2,
                                            .repeats = 4 };
    aicpu_abi_core_set_mask_mode(true);
    expect_equal(aicpu_abi_core_gather_mask(&call), 128);
    expect(get(x, 0) == 2 && get(x, 127) == 256);
    /* In counter mode this would take one lane in all, and not one of each repeat. */
    const struct aicore_vector_call select = { "Select", first_lanes(1, 2), plain(&x), plain(&x),
                                               .scalar = &(float){ -1 } };
    const struct tensor zeros = filled(UB, U8, 32, 0);
    aicpu_abi_core_select(&select, &zeros.view, AICORE_SELECT_SCALAR);
    expect_equal(get(x, 64), -1);
    call.built_in = 8;
    expect_failure("the built-in patterns are 1 to 7", aicpu_abi_core_gather_mask(&call));
}
