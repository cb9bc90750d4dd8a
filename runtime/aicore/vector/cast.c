/* cast.c: Cast, which converts a tensor to another type, or rounds floats to whole numbers. */
#include "aicore/simd/convert.h"
#include "aicore/vector/walk.h"

struct cast {
    enum aicore_dtype to, from;
    enum aicore_rounding rounding;
};

static void cast_lanes(void *to, const void *from, const void *unused, size_t count,
                       const void *context)
{
    (void)unused;
    const struct cast *cast = context;
    if (cast->from != cast->to || !dtype_is_floating(cast->to) || !cast->rounding) {
        convert(to, cast->to, from, cast->from, cast->rounding, count);
        return;
    }
    float values[256];
    for (size_t done = 0; done < count; done += 256) {
        const size_t part = count - done < 256 ? count - done : 256, at = dtype_bytes(cast->to, done);
        convert_to_float(values, (const char *)from + at, cast->from, part);
        convert_to_whole(values, values, cast->rounding, part);
        convert_from_float((char *)to + at, values, cast->to, part);
    }
}

void aicpu_abi_core_cast(const struct aicore_vector_call *call, enum aicore_rounding rounding)
{
    const struct cast cast = { call->to.dtype, call->a.dtype, rounding };
    vector_map(AICORE_ENTER(call->name), call, (struct lane_job){ cast_lanes, &cast, false });
}
