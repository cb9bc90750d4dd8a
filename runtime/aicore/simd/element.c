#include "aicore/simd/element.h"

#include <math.h>
#include <string.h>

#include "aicore/simd/convert.h"

long double element_load(const void *array, enum aicore_dtype dtype, size_t index)
{
    const unsigned width = dtype_infos[dtype].bits;
    uint64_t bits = 0;
    memcpy(&bits, (const char *)array + index * width / 8, dtype_bytes(dtype, 1));
    if (dtype_is_floating(dtype)) {
        float value;
        convert_to_float(&value, &bits, dtype, 1);
        return value;
    }
    bits = bits >> index * width % 8 << (64 - width);
    return dtype_infos[dtype].is_signed ? (long double)((int64_t)bits >> (64 - width))
                                        : (long double)(bits >> (64 - width));
}

long double round_to_integer(long double value, enum aicore_rounding rounding)
{
    switch (rounding) {
    case AICORE_ROUND_DOWN:
        return floorl(value);
    case AICORE_ROUND_UP:
        return ceill(value);
    case AICORE_ROUND_AWAY:
        return roundl(value);
    case AICORE_ROUND_TO_ZERO:
        return truncl(value);
    case AICORE_ROUND_ODD:
        return fmodl(floorl(value), 2) != 0 ? floorl(value) : ceill(value);
    default:
        return rintl(value);
    }
}

/* This first rounds the value to one that the type has, so the conversion at the end changes only
 * a value that overflows. `step` is the exponent of the type's last bit at this magnitude. */
static void store_floating(char *at, enum aicore_dtype dtype, long double value,
                           enum aicore_rounding rounding)
{
    if (isfinite(value) && value != 0) {
        const int least = dtype_infos[dtype].min_exponent;
        const int step =
            (ilogbl(value) > least ? ilogbl(value) : least) + 1 - dtype_infos[dtype].precision;
        value = scalbnl(round_to_integer(scalbnl(value, -step), rounding), step);
        /* A mode that rounds this value toward zero never gives infinity. To learn whether the
         * mode does so, we round 1.75 with the same sign. */
        const long double largest =
            scalbnl(2 - scalbnl(2, -dtype_infos[dtype].precision), 1 - least);
        if (fabsl(value) > largest &&
            fabsl(round_to_integer(copysignl(1.75L, value), rounding)) == 1)
            value = copysignl(largest, value);
    }
    convert_from_float(at, &(float){ (float)value }, dtype, 1);
}

void element_store(void *array, enum aicore_dtype dtype, size_t index, long double value,
                   enum aicore_rounding rounding)
{
    const int width = dtype_infos[dtype].bits;
    char *at = (char *)array + index * (size_t)width / 8;
    if (dtype_is_floating(dtype)) {
        store_floating(at, dtype, value, rounding);
        return;
    }
    const long double limit = scalbnl(1, width - dtype_infos[dtype].is_signed);
    value = isnan(value) ? 0 : round_to_integer(value, rounding);
    value = fminl(fmaxl(value, dtype_infos[dtype].is_signed ? -limit : 0), limit - 1);
    const uint64_t bits = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    element_copy(array, index, &bits, 0, dtype);
}
