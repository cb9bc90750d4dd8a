#include "aicore/vector/mask.h"

#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"

#define MASK_BITS 128

/* A word whose lowest `count` bits are set. The count may be out of range on either side. */
static uint64_t low_bits(int64_t count)
{
    return count <= 0 ? 0 : count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* The device takes a length that is too large for a whole repeat. */
static void set_length(struct mask_register *mask, int64_t length)
{
    AICORE_REQUIRE(length >= 0, "the mask is %" PRId64, length);
    mask->words[0] = mask->is_counter ? (uint64_t)length : low_bits(length);
    mask->words[1] = mask->is_counter ? 0 : low_bits(length - 64);
}

static struct lanes counted_lanes(int64_t count, size_t per_repeat)
{
    AICORE_REQUIRE(count >= 0 && count <= UINT32_MAX, "the count is %" PRId64, count);
    /* per_repeat is a power of two, and a shift is much quicker than a division. */
    const size_t repeats = ((size_t)count + per_repeat - 1) >> __builtin_ctzll(per_repeat);
    return (struct lanes){ .repeats = repeats,
                           .per_repeat = per_repeat,
                           .used = min_size((size_t)count, per_repeat),
                           .last_used = (size_t)count - (repeats ? repeats - 1 : 0) * per_repeat };
}

static struct lanes masked_lanes(const uint64_t words[2], int32_t repeats, size_t per_repeat)
{
    AICORE_REQUIRE(repeats >= 0, "repeatTime is %" PRId32, repeats);
    const uint64_t low = words[0] & low_bits((int64_t)per_repeat);
    const uint64_t high = words[1] & low_bits((int64_t)per_repeat - 64);
    const int top = high ? MASK_BITS - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
    const bool has_gaps = low != low_bits(top) || high != low_bits(top - 64);
    /* A repeat of bytes has more lanes than the register has bits. A full mask enables them all. */
    const size_t used = top == MASK_BITS && !has_gaps ? per_repeat : (size_t)top;
    return (struct lanes){
        used ? (size_t)repeats : 0, per_repeat, used, used, has_gaps, { low, high }
    };
}

static struct lanes lanes_of_register(const struct mask_register *mask, int32_t repeats,
                                      size_t per_repeat)
{
    if (!mask->is_counter)
        return masked_lanes(mask->words, repeats, per_repeat);
    AICORE_REQUIRE(mask->words[0] <= UINT32_MAX,
                   "the mask is in counter mode, and holds %#" PRIx64 ", which is no count; call "
                   "SetVectorMask with MaskMode::COUNTER, or SetMaskNorm",
                   mask->words[0]);
    return counted_lanes((int64_t)mask->words[0], per_repeat);
}

/* A release of aicpu had no mask register, and used the count even if isSetMask was false. Such a
 * program still runs. One that is right on the device sets the mask, or passes a count of 1. */
static bool relies_on_count(const struct aicore *core, const struct aicore_lanes *request,
                            size_t per_repeat)
{
    if (core->has_set_mask || request->count <= 1 || (size_t)request->count == per_repeat)
        return false;
    aicore_warn(RISK_WRONG_RESULT,
                "isSetMask is false and no mask is set, so the device ignores the count and "
                "computes %zu elements; leave isSetMask out, or call SetVectorMask first",
                per_repeat);
    return true;
}

struct lanes mask_choose_lanes(struct aicore *core, const struct aicore_lanes *request, size_t bits)
{
    struct mask_register *mask = &core->mask;
    const size_t per_repeat = (size_t)8 * REPEAT_BYTES >> __builtin_ctzll(bits);
    if (core->unit != UNIT_VECTOR && !aicore_has_unit(core, UNIT_VECTOR))
        return (struct lanes){ .per_repeat = per_repeat };
    if (request->form == AICORE_FORM_COUNT &&
        (request->sets_mask || relies_on_count(core, request, per_repeat))) {
        *mask = DEFAULT_MASK;
        return counted_lanes(request->count, per_repeat);
    }
    core->has_set_mask |= request->sets_mask;
    if (request->form == AICORE_FORM_LENGTH && request->sets_mask) {
        set_length(mask, request->count);
    } else if (request->sets_mask) {
        /* For wider elements, the kernel's array may have only one word. */
        mask->words[0] = request->bits[0];
        mask->words[1] = per_repeat > 64 && !mask->is_counter ? request->bits[1] : 0;
    }
    return lanes_of_register(mask, request->repeats, per_repeat);
}

static struct mask_register *register_to_write(struct aicore *core)
{
    core->has_set_mask = true;
    return &core->mask;
}

void aicpu_abi_core_set_mask_mode(bool is_counter)
{
    struct aicore *core = AICORE_ENTER(is_counter ? "SetMaskCount" : "SetMaskNorm");
    register_to_write(core)->is_counter = is_counter;
    if (is_counter && aicore_check_hooks())
        core->counter_origin = aicore_check_hooks()->origin_of(core->caller);
}

void aicpu_abi_core_set_mask(uint64_t high, uint64_t low)
{
    struct mask_register *mask = register_to_write(AICORE_ENTER("SetVectorMask"));
    mask->words[0] = low;
    mask->words[1] = high;
}

void aicpu_abi_core_set_mask_length(int64_t length, uint32_t bits)
{
    struct mask_register *mask = register_to_write(AICORE_ENTER("SetVectorMask"));
    const int64_t per_repeat = 8 * REPEAT_BYTES / bits;
    set_length(mask, length > per_repeat && !mask->is_counter ? per_repeat : length);
}
