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
#define PAIRS_2(side, first) (first), (side) + (first), (first) + 1, (side) + (first) + 1
#define PAIRS_4(side, first) PAIRS_2(side, first), PAIRS_2(side, (first) + 2)
#define PAIRS_8(side, first) PAIRS_4(side, first), PAIRS_4(side, (first) + 4)

/* Without the unrolling, the rows would stay in memory and not in registers. */
/* clang-format off */
#define DEFINE_SQUARE(bits, PAIRS)                                                                 \
    static void square_of_##bits##_bits(char *to, size_t to_pitch, const char *from)               \
    {                                                                                              \
        enum { SIDE = 128 / (bits), HALF = SIDE / 2 };                                             \
        typedef uint##bits##_t vector __attribute__((vector_size(16)));                            \
        vector rows[SIDE];                                                                         \
        vector old[SIDE];                                                                          \
        _Pragma("GCC unroll 16") for (size_t i = 0; i < SIDE; i++)                                 \
            memcpy(&rows[i], from + i * DATA_BLOCK_BYTES, sizeof *rows);                           \
        _Pragma("GCC unroll 4") for (int round = 0; round < __builtin_ctz(SIDE); round++) {        \
            _Pragma("GCC unroll 16") for (size_t i = 0; i < SIDE; i++)                             \
                old[i] = rows[i];                                                                  \
            _Pragma("GCC unroll 8") for (size_t i = 0; i < HALF; i++) {                            \
                rows[2 * i] = SHUFFLE(old[i], old[HALF + i], PAIRS(SIDE, 0));                      \
                rows[2 * i + 1] = SHUFFLE(old[i], old[HALF + i], PAIRS(SIDE, HALF));               \
            }                                                                                      \
        }                                                                                          \
        _Pragma("GCC unroll 16") for (size_t i = 0; i < SIDE; i++)                                 \
            memcpy(to + i * to_pitch, &rows[i], sizeof *rows);                                     \
    }
/* clang-format on */

DEFINE_SQUARE(8, PAIRS_8)
DEFINE_SQUARE(16, PAIRS_4)
DEFINE_SQUARE(32, PAIRS_2)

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
