/* transpose.c: works on squares whose rows are vectors of 16 bytes, which every CPU has.
 *
 * One round interleaves the upper half of a square's rows with the lower half. After log2(side)
 * such rounds, the square is transposed.
 */
#include "aicore/cube/transpose.h"

#include <string.h>

#include "aicore/state/aicore.h"

#if __has_builtin(__builtin_shufflevector)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){ __VA_ARGS__ })
#endif

/* The lanes that interleave two vectors of `side` lanes, each from its lane `first` on. */
#define PAIRS_2(side, first) first, side + first, first + 1, side + first + 1
#define PAIRS_4(side, first) PAIRS_2(side, first), PAIRS_2(side, first + 2)
#define PAIRS_8(side, first) PAIRS_4(side, first), PAIRS_4(side, first + 4)

#define UNROLLED _Pragma("GCC unroll 16")

#define DEFINE_SQUARE(name, type, side, PAIRS)                                                     \
    static void name(char *to, size_t to_pitch, const char *from)                                  \
    {                                                                                              \
        type __attribute__((vector_size(16))) rows[side], old[side];                               \
        UNROLLED for (size_t i = 0; i < side; i++)                                                 \
            memcpy(&rows[i], from + i * DATA_BLOCK_BYTES, sizeof *rows);                           \
        UNROLLED for (int round = 0; round < __builtin_ctz(side); round++)                         \
        {                                                                                          \
            UNROLLED for (size_t i = 0; i < side; i++) old[i] = rows[i];                           \
            UNROLLED for (size_t i = 0; i < side / 2; i++)                                         \
            {                                                                                      \
                rows[2 * i] = SHUFFLE(old[i], old[side / 2 + i], PAIRS(side, 0));                  \
                rows[2 * i + 1] = SHUFFLE(old[i], old[side / 2 + i], PAIRS(side, side / 2));       \
            }                                                                                      \
        }                                                                                          \
        UNROLLED for (size_t i = 0; i < side; i++)                                                 \
            memcpy(to + i * to_pitch, &rows[i], sizeof *rows);                                     \
    }

DEFINE_SQUARE(square_of_8_bits, uint8_t, 16, PAIRS_8)
DEFINE_SQUARE(square_of_16_bits, uint16_t, 8, PAIRS_4)
DEFINE_SQUARE(square_of_32_bits, uint32_t, 4, PAIRS_2)

/* Two rows of one byte. The first element of a byte has its low bits. */
static void square_of_4_bits(char *to, size_t to_pitch, const char *from)
{
    const unsigned upper = (uint8_t)from[0];
    const unsigned lower = (uint8_t)from[DATA_BLOCK_BYTES];
    to[0] = (char)((upper & 0x0F) | lower << 4);
    to[to_pitch] = (char)(upper >> 4 | (lower & 0xF0));
}

__attribute__((always_inline)) static inline void
by_squares(char *to, size_t to_pitch, const char *from, struct rectangle shape, size_t side,
           void (*square)(char *, size_t, const char *))
{
    for (size_t row = 0; row < shape.rows; row += side)
        for (size_t column = 0; column < shape.columns; column += side)
            square(to + column * to_pitch + row * shape.bits / 8, to_pitch,
                   from + row * DATA_BLOCK_BYTES + column * shape.bits / 8);
}

void transpose_rectangle(char *to, size_t to_pitch, const char *from, struct rectangle shape)
{
    if (shape.bits == 4)
        by_squares(to, to_pitch, from, shape, 2, square_of_4_bits);
    else if (shape.bits == 8)
        by_squares(to, to_pitch, from, shape, 16, square_of_8_bits);
    else if (shape.bits == 16)
        by_squares(to, to_pitch, from, shape, 8, square_of_16_bits);
    else
        by_squares(to, to_pitch, from, shape, 4, square_of_32_bits);
}
