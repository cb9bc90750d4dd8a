/* Interleaving the two halves of an array moves the top bit of each element's index to the bottom.
 * Four such steps move the row's number there, which is a transpose. Compilers turn each step into
 * the interleaving instructions that every SIMD unit has. */
#include "aicore/rearrange/tile.h"

#define INTERLEAVE(to, from)                                                                       \
    _Pragma("omp simd") for (size_t i = 0; i < sizeof(to) / sizeof *(to) / 2; i++)                 \
    {                                                                                              \
        (to)[2 * i] = (from)[i];                                                                   \
        (to)[2 * i + 1] = (from)[i + sizeof(to) / sizeof *(to) / 2];                               \
    }

static void interleave(union tile *restrict to, const union tile *restrict from,
                       size_t element_size)
{
    if (element_size == 1) {
        INTERLEAVE(to->of_8, from->of_8)
    } else if (element_size == 2) {
        INTERLEAVE(to->of_16, from->of_16)
    } else {
        INTERLEAVE(to->of_32, from->of_32)
    }
}

void tile_transpose(union tile *tile, size_t element_size)
{
    union tile other;
    for (int i = 0; i < 2; i++) {
        interleave(&other, tile, element_size);
        interleave(tile, &other, element_size);
    }
}
