#include <math.h>

#include "plain.h"

#define EACH(name, type, result)                                                                   \
    PLAIN_LOOP(name, type, type)                                                                   \
    {                                                                                              \
        for (int i = 0; i < TILE; i++)                                                             \
            to[i] = (result);                                                                      \
    }

#define EACH_HALF(name, result)                                                                    \
    PLAIN_LOOP(name, uint16_t, uint16_t)                                                           \
    {                                                                                              \
        for (int i = 0; i < TILE; i += LANES)                                                      \
            STORE_HALVES(to + i, result);                                                          \
    }

EACH(add_floats, float, a[i] + b[i])
EACH_HALF(add_halves, LOAD_HALVES(a + i) + LOAD_HALVES(b + i))
EACH(multiply_floats, float, a[i] * b[i])
EACH(divide_floats, float, a[i] / b[i])
EACH(max_floats, float, fmaxf(a[i], b[i]))
EACH(scale_floats, float, a[i] * 0.75F)
EACH_HALF(scale_halves, LOAD_HALVES(a + i) * 0.75F)
EACH(shift_integers, int32_t, a[i] + 7)
EACH(fill_floats, float, 1.5F)
EACH(abs_floats, float, fabsf(a[i]))
EACH(exp_floats, float, expf(a[i]))
EACH(log_floats, float, logf(a[i]))
EACH(sqrt_floats, float, sqrtf(a[i]))
EACH(axpy_floats, float, a[i] * 0.75F + to[i])
EACH(and_words, uint16_t, a[i] & b[i])

#define EACH_ROW(name, lanes, statement)                                                           \
    PLAIN_LOOP(name, float, float)                                                                 \
    {                                                                                              \
        for (int row = 0; row < TILE; row += 64)                                                   \
            for (int i = 0; i < (lanes); i++)                                                      \
                (statement);                                                                       \
    }

EACH_ROW(add_to_rows, 64, to[row + i] = a[row + i] + b[i])
EACH_ROW(add_short_rows, 50, to[row + i] = a[row + i] + b[row + i])
EACH_ROW(sum_rows, 64, to[i] += a[row + i])

PLAIN_LOOP(scale_rows, float, float)
{
    for (int row = 0; row < TILE; row += 64)
        for (int block = row; block < row + 64; block += 8)
            for (int i = 0; i < 8; i++)
                to[block + i] = a[block + i] * b[row / 8 + i];
}
