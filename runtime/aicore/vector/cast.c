/* cast.c: Cast, which converts a tensor to another type, or rounds floats to whole numbers. */
#include "aicore/simd/convert.h"
#include "aicore/simd/element.h"
#include "aicore/vector/walk.h"

struct cast {
    enum aicore_dtype to, from;
    enum aicore_rounding rounding;
};

static void convert(void *to, const void *from, const void *unused, size_t count,
                    const void *context)
{
    (void)unused;
    const struct cast *cast = context;
    if (cast->to == AICORE_DTYPE_FLOAT && dtype_bits(cast->from) == 16 &&
        dtype_is_floating(cast->from)) {
        convert_to_float(to, from, cast->from, count);
    } else if (cast->from == AICORE_DTYPE_FLOAT && dtype_bits(cast->to) == 16 &&
               dtype_is_floating(cast->to) && cast->rounding <= AICORE_ROUND_EVEN) {
        convert_from_float(to, from, cast->to, count);
    } else {
        const bool makes_whole = cast->to == cast->from && cast->rounding != AICORE_ROUND_NONE;
        for (size_t i = 0; i < count; i++) {
            const long double value = element_load(from, cast->from, i);
            element_store(to, cast->to, i,
                          makes_whole ? round_to_integer(value, cast->rounding) : value,
                          cast->rounding);
        }
    }
}

void aicpu_abi_core_cast(const struct aicore_vector_call *call, enum aicore_rounding rounding)
{
    const struct cast cast = { call->to.dtype, call->a.dtype, rounding };
    vector_map(AICORE_ENTER(call->name), call, (struct lane_job){ convert, &cast, false });
}
