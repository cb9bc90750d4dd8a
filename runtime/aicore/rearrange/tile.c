/* Interleaving the two halves of an array moves the top bit of each element's index to the bottom.
 * Four such steps move the row's number there, which is a transpose. Compilers turn each step into
 * the interleaving instructions that every SIMD unit has. */
#include "aicore/rearrange/tile.h"

#define DEFINE_INTERLEAVE(bits)                                                                    \
    static void interleave_##bits(union tile *restrict to, const union tile *restrict from)        \
    {                                                                                              \
        const size_t half = sizeof to->of_##bits / sizeof *to->of_##bits / 2;                      \
        _Pragma("omp simd") for (size_t i = 0; i < half; i++)                                      \
        {                                                                                          \
            to->of_##bits[2 * i] = from->of_##bits[i];                                             \
            to->of_##bits[2 * i + 1] = from->of_##bits[half + i];                                  \
        }                                                                                          \
    }

DEFINE_INTERLEAVE(8)
DEFINE_INTERLEAVE(16)
DEFINE_INTERLEAVE(32)

void tile_transpose(union tile *tile, size_t element_size)
{
    void (*const interleave)(union tile *, const union tile *) = element_size == 1 ? interleave_8
                                                                 : element_size == 2
                                                                     ? interleave_16
                                                                     : interleave_32;
    union tile other;
    for (int i = 0; i < 2; i++) {
        interleave(&other, tile);
        interleave(tile, &other);
    }
}
