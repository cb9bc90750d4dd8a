/* These loops neither treat NaN apart nor saturate an int32, although Cast does both. */
#include <math.h>

#include "plain.h"

PLAIN_LOOP(half_to_float, floats, uint16_t)
{
    for (int i = 0; i < TILE / LANES; i++)
        to[i] = LOAD_HALVES(a + i * LANES);
}

PLAIN_LOOP(float_to_half, uint16_t, floats)
{
    for (int i = 0; i < TILE / LANES; i++)
        STORE_HALVES(to + i * LANES, a[i]);
}

PLAIN_LOOP(bfloat16_to_float, uint32_t, uint16_t)
{
    for (int i = 0; i < TILE; i++)
        to[i] = (uint32_t)a[i] << 16;
}

PLAIN_LOOP(float_to_bfloat16, uint16_t, uint32_t)
{
    for (int i = 0; i < TILE; i++)
        to[i] = (uint16_t)((a[i] + 0x7FFF + (a[i] >> 16 & 1)) >> 16);
}

PLAIN_LOOP(float_to_int32, int32_t, float)
{
    for (int i = 0; i < TILE; i++)
        to[i] = (int32_t)rintf(a[i]);
}

PLAIN_LOOP(int32_to_float, float, int32_t)
{
    for (int i = 0; i < TILE; i++)
        to[i] = (float)a[i];
}

PLAIN_LOOP(half_to_int8, int8_t, uint16_t)
{
    union {
        floats vectors[TILE / LANES];
        float values[TILE];
    } wide;
    half_to_float(wide.vectors, a, b);
    for (int i = 0; i < TILE; i++)
        to[i] = (int8_t)(int32_t)rintf(fminf(fmaxf(wide.values[i], -128), 127));
}
