#include <math.h>

#include "plain.h"

#define EACH_GROUP(name, width, start, step)                                                       \
    PLAIN_LOOP(name, float, float)                                                                 \
    {                                                                                              \
        for (int group = 0; group < TILE / (width); group++) {                                     \
            float result = (start);                                                                \
            for (int i = group * (width); i < (group + 1) * (width); i++)                          \
                result = (step);                                                                   \
            to[group] = result;                                                                    \
        }                                                                                          \
    }

EACH_GROUP(sum_floats, TILE, 0, result + a[i])
EACH_GROUP(largest_float, TILE, a[0], fmaxf(result, a[i]))
EACH_GROUP(sum_repeats, 64, 0, result + a[i])
EACH_GROUP(largest_in_repeats, 64, a[group * 64], fmaxf(result, a[i]))
EACH_GROUP(largest_in_blocks, 8, a[group * 8], fmaxf(result, a[i]))

/* Compilers do not vectorise loops over packed bits, so these two use AVX-512 where it exists. */

PLAIN_LOOP(compare_floats, uint8_t, float)
{
#ifdef __AVX512F__
    for (int i = 0; i < TILE; i += 16)
        ((uint16_t *)to)[i / 16] =
            _mm512_cmp_ps_mask(_mm512_load_ps(a + i), _mm512_load_ps(b + i), _CMP_LT_OQ);
#else
    for (int i = 0; i < TILE; i += 8) {
        unsigned bits = 0;
        for (int bit = 0; bit < 8; bit++)
            bits |= (unsigned)(a[i + bit] < b[i + bit]) << bit;
        to[i / 8] = (uint8_t)bits;
    }
#endif
}

PLAIN_LOOP(select_floats, float, float)
{
#ifdef __AVX512F__
    for (int i = 0; i < TILE; i += 16)
        _mm512_store_ps(to + i, _mm512_mask_blend_ps(((const uint16_t *)b)[i / 16],
                                                     _mm512_load_ps(b + i), _mm512_load_ps(a + i)));
#else
    for (int i = 0; i < TILE; i++)
        to[i] = ((const uint8_t *)b)[i / 8] >> i % 8 & 1 ? a[i] : b[i];
#endif
}
