/* cast.c: Cast, which converts a tensor to another type, or rounds floats to whole numbers. */
#include "aicore/vector/cast.h"

#include <stdio.h>

#include "aicore/numeric/integer.h"
#include "aicore/state/control.h"
#include "aicore/state/warning.h"
#include "aicore/vector/walk.h"

void cast_values(const struct cast *cast, void *to, const void *from, size_t count)
{
    const uint64_t control = cast->control & CONTROL_IS_GLOBAL ? cast->control : DEFAULT_CONTROL;
    if (control & CONTROL_TRUNCATES_CASTS && !dtype_is_floating(cast->to))
        convert_wrapping(to, cast->to, from, cast->from, cast->rounding, count);
    else
        convert(to, cast->to, from, cast->from, cast->rounding, count);
    if (!(control & CONTROL_KEEPS_INF_NAN))
        convert_to_finite(to, cast->to, count);
}

void cast_floats(const struct cast *cast, void *to, const float *from, size_t count)
{
    struct cast from_float = *cast;
    from_float.from = AICORE_DTYPE_FLOAT;
    cast_values(&from_float, to, from, count);
}

static void multiply(float *values, float scale, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        values[i] *= scale;
}

static void convert_lanes(void *to, const void *from, const void *unused, size_t count,
                          const void *context)
{
    (void)unused;
    cast_values(context, to, from, count);
}

static void round_floats(void *to, const void *from, const void *unused, size_t count,
                         const void *context)
{
    (void)unused;
    convert_to_whole(to, from, ((const struct cast *)context)->rounding, count);
}

/* For the casts that do something to each value on its way: they round it to a whole number if the
 * two types are the same, and scale it otherwise. */
static void adjust_lanes(void *to, const void *from, const void *unused, size_t count,
                         const void *context)
{
    (void)unused;
    const struct cast *cast = context;
    _Alignas(64) float values[CAST_CHUNK];
    for (size_t done = 0; done < count; done += CAST_CHUNK) {
        const size_t part = min_size(count - done, CAST_CHUNK);
        convert_to_float(values, (const char *)from + dtype_bytes(cast->from, done), cast->from,
                         part);
        if (cast->to == cast->from)
            convert_to_whole(values, values, cast->rounding, part);
        else if (cast->scale != 1)
            multiply(values, cast->scale, part);
        cast_floats(cast, (char *)to + dtype_bytes(cast->to, done), values, part);
    }
}

/* Two int4 share a byte, so the device takes both lanes or neither. The call has set the mask. */
static void check_int4_lanes(const struct mask_register *mask, const struct aicore_lanes *lanes)
{
    const uint64_t differing =
        (mask->words[0] ^ mask->words[0] >> 1) | (mask->words[1] ^ mask->words[1] >> 1);
    const bool splits_byte = lanes->form == AICORE_FORM_COUNT ? (uint64_t)lanes->count % 2
                             : mask->is_counter               ? mask->words[0] % 2
                                                              : differing & UINT64_MAX / 3;
    if (splits_byte)
        aicore_warn(RISK_WRONG_RESULT,
                    "it takes only one of the two int4 elements in a byte, which the device cannot "
                    "do; make the count even, and set the mask's bits in pairs");
}

/* Products that have no SetDeqScale convert int32 to half as they do any other pair. */
static bool is_scaled(const struct aicore *core, const struct cast *cast)
{
    return cast->from == AICORE_DTYPE_INT32 && cast->to == AICORE_DTYPE_HALF &&
           core->arch != 3002 && core->arch != 1001;
}

void aicpu_abi_core_cast(const struct aicore_vector_call *call, enum aicore_rounding rounding)
{
    struct aicore *core = AICORE_ENTER(call->name);
    AICORE_REQUIRE(rounding <= AICORE_ROUND_ODD, "the rounding mode is %u", rounding);
    struct cast cast = { call->to.dtype, call->a.dtype, rounding, core->control, 1 };
    lane_loop *loop = convert_lanes;
    if (is_scaled(core, &cast)) {
        cast.scale = cast_half_scale(core);
        cast.rounding = AICORE_ROUND_EVEN;
        loop = adjust_lanes;
    } else if (cast.to == cast.from && dtype_is_floating(cast.to) && rounding) {
        loop = cast.to == AICORE_DTYPE_FLOAT ? round_floats : adjust_lanes;
    }
    vector_map(core, call, (struct lane_job){ .loop = loop, .context = &cast });
    if ((cast.to == AICORE_DTYPE_INT4 || cast.from == AICORE_DTYPE_INT4) &&
        core->unit == UNIT_VECTOR)
        check_int4_lanes(&core->mask, &call->lanes);
}

void aicpu_abi_core_warn_of_cast(enum aicore_dtype to, enum aicore_dtype from,
                                 enum aicore_rounding rounding, uint32_t modes)
{
    static const char *const names[] = { "CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
                                         "CAST_ROUND", "CAST_TRUNC", "CAST_ODD" };
    const struct aicore *core = AICORE_ENTER("Cast");
    char cure[128] = "convert by way of a third type";
    size_t length = 0;
    for (unsigned mode = 0; modes >> mode; mode++)
        if (modes >> mode & 1)
            length += (size_t)snprintf(cure + length, sizeof cure - length, "%s%s",
                                       !length              ? "use "
                                       : modes >> mode == 1 ? " or "
                                                            : ", ",
                                       names[mode]);
    aicore_warn(RISK_WRONG_RESULT,
                "dav-%u does not convert %s to %s%s%s, so this does not work on the device; %s",
                core->arch, dtype_name(from), dtype_name(to), modes ? " with " : "",
                modes ? names[rounding] : "", cure);
}

void aicpu_abi_core_cast_scalar(void *to, enum aicore_dtype dtype, float value,
                                enum aicore_rounding rounding)
{
    convert(to, dtype, &value, AICORE_DTYPE_FLOAT, rounding, 1);
}
