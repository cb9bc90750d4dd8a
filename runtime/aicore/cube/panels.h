/* panels.h: multiplies matrices that lie in fractals, by way of panels (simd/panel_loops.h). */
#ifndef AICPU_AICORE_CUBE_PANELS_H
#define AICPU_AICORE_CUBE_PANELS_H

#include "aicore/cube/fractal.h"

struct fractal_product {
    enum aicore_dtype dtype; /* of A and B */
    const char *a, *b;
    char *c;
    struct fractal_layout a_layout, b_layout, c_layout;
    bool is_gemv; /* A has one row, which is a plain array */
    /* For a sparse B, which has half of A's columns: two bits for each of its elements. */
    const uint8_t *indices;
};

/* Adds A × B to C. This also changes the columns that pad C's last fractals. */
void panels_multiply_add(struct aicore *core, const struct fractal_product *product);

enum hf32_ties {
    TIES_TO_EVEN,
    TIES_TO_ZERO,
    TIES_AWAY
};

/* As SetHF32TransMode has chosen. */
static inline enum hf32_ties mmad_ties(const struct aicore *core)
{
    return core->mmad.hf32_ties_go_to_zero ? TIES_TO_ZERO : TIES_TO_EVEN;
}

/* HF32 is float with a shorter fraction. An infinity or a NaN stays as it is. */
void round_to_hf32(const struct aicore *core, enum hf32_ties ties, float *values, size_t count);

/* A pair of a sparse B's elements stands for four, of which two are zero. This adds the pair to the
 * four places, which are `step` floats apart. The low four bits of `indices` say to which. */
void expand_sparse_pair(float *places, size_t step, const char pair[2], unsigned indices);

/* The hidden buffer for the indices of a sparse B. Byte n of it belongs to the four bytes from
 * address 4n of L0B on. */
uint8_t *sparse_indices(struct aicore *core);

#endif
