/* Random calls on three tensors, against a model that has a flag for each byte. */
#include <aicpu/aicore/rearrange_abi.h>

#include "runtime/aicore/checked/undefined.h"
#include "runtime/aicore/fixture/lanes.h"

#define BYTES ((size_t)(2 * MOST_REPEATS + 2) * 256)
#define WORDS ((int)BYTES / 4)

struct modelled {
    struct tensor tensor;
    bool is_undefined[BYTES];
};

/* The three local tensors take turns in these parts. */
struct operands {
    struct modelled *to, *a, *b, *global;
    struct tensor selector;
};

static size_t below(size_t limit)
{
    return (size_t)random_between(0, (int)limit - 1);
}

static bool *word(struct modelled *modelled, size_t index)
{
    return &modelled->is_undefined[4 * index];
}

static bool is_all_undefined(const bool *bytes)
{
    return bytes[0] && bytes[1] && bytes[2] && bytes[3];
}

/* With a stride of 0, the lanes of a destination would overwrite each other. */
static struct aicore_vector_operand draw_destination(const struct form *form,
                                                     const struct tensor *tensor)
{
    return form->lanes.form == AICORE_FORM_COUNT ? plain(tensor)
           : below(2)                            ? strided(tensor, 1, 8)
                                                 : strided(tensor, 2, 16);
}

static void add_or_select(struct operands on, bool selects)
{
    struct form form;
    draw_form(&form, F32, true);
    const struct aicore_vector_call call = { "Vector", form.lanes,
                                             draw_destination(&form, &on.to->tensor),
                                             draw_operand(&form, &on.a->tensor),
                                             draw_operand(&form, &on.b->tensor) };
    if (selects)
        aicpu_abi_core_select(&call, &on.selector.view, AICORE_SELECT_TENSORS);
    else
        aicpu_abi_core_elementwise(&call, AICORE_OP_ADD);
    for (size_t i = 0; i < 64 * form.repeats; i++) {
        const bool *a = word(on.a, place_of_lane(call.a, i / 64, i % 64));
        const bool *b = word(on.b, place_of_lane(call.b, i / 64, i % 64));
        bool *to = word(on.to, place_of_lane(call.to, i / 64, i % 64));
        const bool takes_a = get_bits(on.selector, i / 32) >> i % 32 & 1;
        for (size_t byte = 0; byte < 4 && form_enables(&form, i / 64, i % 64); byte++)
            to[byte] = selects ? (takes_a ? a : b)[byte] : a[byte] || b[byte];
    }
}

static void add(struct operands on)
{
    add_or_select(on, false);
}

static void choose(struct operands on)
{
    add_or_select(on, true);
}

static void sum_repeats(struct operands on)
{
    struct form form;
    draw_form(&form, F32, false);
    const struct aicore_vector_call call = { "ReduceRepeat", form.lanes,
                                             strided(&on.to->tensor, 1, 1),
                                             draw_operand(&form, &on.a->tensor) };
    aicpu_abi_core_reduce(&call, AICORE_REDUCE_SUM, AICORE_GROUP_REPEAT, AICORE_ORDER_ONLY_VALUE);
    size_t enabled = 0, last = 0;
    for (size_t lane = 0; lane < 64; lane++)
        if (form_enables(&form, 0, lane)) {
            enabled++;
            last = lane;
        }
    for (size_t repeat = 0; repeat < form.repeats; repeat++) {
        bool is_undefined = false;
        for (size_t lane = 0; lane < 64; lane++)
            is_undefined |= form_enables(&form, repeat, lane) &&
                            is_all_undefined(word(on.a, place_of_lane(call.a, repeat, lane)));
        memset(word(on.to, repeat), is_undefined, 4);
        /* The sum of one lane is a copy. */
        if (enabled == 1)
            memcpy(word(on.to, repeat), word(on.a, place_of_lane(call.a, repeat, last)), 4);
    }
}

static void narrow(struct operands on)
{
    const size_t count = 1 + below(WORDS);
    cast(viewed_as(on.to->tensor, F16), on.a->tensor, AICORE_ROUND_NONE, count);
    for (size_t i = 0; i < count; i++)
        memset(&on.to->is_undefined[2 * i], is_all_undefined(word(on.a, i)), 2);
}

static void compare(struct operands on)
{
    const size_t count = 64 * (1 + below(MOST_REPEATS));
    const struct tensor bits = viewed_as(on.to->tensor, U8);
    const struct aicore_vector_call call = { "Compare", first_elements((int64_t)count),
                                             plain(&bits), plain(&on.a->tensor),
                                             plain(&on.b->tensor) };
    aicpu_abi_core_compare(&call, AICORE_COMPARE_LT);
    memset(on.to->is_undefined, true, count / 8);
    for (size_t i = 0; i < count; i++)
        on.to->is_undefined[i / 8] &=
            is_all_undefined(word(on.a, i)) || is_all_undefined(word(on.b, i));
}

static void broadcast(struct operands on)
{
    const size_t repeats = 1 + below(MOST_REPEATS);
    const struct aicore_vector_operand to = strided(&on.to->tensor, 1, 8);
    aicpu_abi_core_broadcast_blocks(&to, &on.a->tensor.view, (uint8_t)repeats);
    for (size_t i = 0; i < 64 * repeats; i++)
        memset(word(on.to, i), is_all_undefined(word(on.a, i / 8)), 4);
}

static void duplicate(struct operands on)
{
    const size_t first = 8 * below(WORDS / 16);
    const size_t count = 1 + below(WORDS - first);
    scalar_call(AICORE_OP_DUPLICATE, slice(on.to->tensor, first), on.to->tensor, 1, (int64_t)count);
    memset(word(on.to, first), false, 4 * count);
}

static void set_bytes(struct operands on)
{
    for (int i = 0; i < 20; i++) {
        const size_t at = below(BYTES);
        touch(on.to->tensor, at, 1, true);
        on.to->is_undefined[at] = false;
    }
}

/* Bursts of any length, which get undefined padding on their way in. */
static void copy_bursts(struct modelled *to, struct modelled *from, bool goes_in)
{
    const struct aicore_copy_ext_params params = { (uint16_t)(1 + below(20)),
                                                   (uint32_t)(1 + below(400)), (int64_t)below(4),
                                                   (int64_t)below(4) };
    const struct tensor bytes[] = { viewed_as(to->tensor, U8), viewed_as(from->tensor, U8) };
    const struct aicore_copy_operands operands = copy_operands(&bytes[0], &bytes[1]);
    const struct aicore_padding padding = { .right = goes_in };
    aicpu_abi_core_copy_padded(&operands, &params, goes_in ? &padding : NULL);
    const size_t length = params.blockLen;
    const size_t padded = (length + padding.right + 31) / 32 * 32;
    const size_t to_gap = (size_t)params.dstStride, from_gap = (size_t)params.srcStride;
    for (size_t i = 0; i < params.blockCount; i++) {
        bool *burst = to->is_undefined + i * (goes_in ? padded + 32 * to_gap : length + to_gap);
        memset(burst, true, goes_in ? padded : 0);
        memcpy(burst,
               from->is_undefined + i * (goes_in ? length + from_gap : padded + 32 * from_gap),
               length);
    }
}

static void copy_in(struct operands on)
{
    copy_bursts(on.to, on.global, true);
}

static void copy_out(struct operands on)
{
    copy_bursts(on.global, on.to, false);
}

/* Returns how many bytes are undefined. */
static size_t compare_with_model(const struct modelled *local, struct tensor probe, int round,
                                 size_t call)
{
    static aicpu_cause causes[BYTES];
    step(data_copy(probe, local->tensor, WORDS));
    load_causes(causes, probe);
    size_t count = 0;
    for (size_t i = 0; i < BYTES; count += local->is_undefined[i++])
        if ((causes[i] != 0) != local->is_undefined[i])
            fail_test("round %d, call %zu: byte %zu has the cause %d", round, call, i, causes[i]);
    return count;
}

KernelTest(undefined_model, random_calls_agree_with_a_model_of_each_byte)
{
    static void (*const calls[])(struct operands) = {
        add,       add,       choose,  sum_repeats, narrow,  compare,  broadcast,
        duplicate, set_bytes, copy_in, copy_in,     copy_in, copy_out,
    };
    static struct modelled locals[3], global;
    for (size_t i = 0; i < 3; i++) {
        locals[i].tensor = reserve(UB, F32, WORDS);
        memset(locals[i].is_undefined, true, BYTES);
    }
    global.tensor = reserve(GM, F32, WORDS);
    const struct tensor selector = reserve(UB, U32, 2 * MOST_REPEATS);
    for (size_t i = 0; i < selector.count; i++)
        put_bits(selector, i, below(1 << 16) << 16 | below(1 << 16));
    const struct tensor probe = reserve(GM, F32, WORDS);
    const int rounds = 600;
    size_t undefined = 0;
    for (int round = 0; round < rounds; round++) {
        const size_t to = below(3);
        const size_t call = below(sizeof calls / sizeof *calls);
        step(calls[call]((struct operands){ &locals[to], &locals[(to + 1) % 3],
                                            &locals[(to + 2) % 3], &global, selector }));
        aicpu_abi_core_set_mask_mode(false);
        undefined += compare_with_model(&locals[to], probe, round, call);
    }
    expect(undefined > rounds * BYTES / 50 && undefined < rounds * BYTES / 2);
}
