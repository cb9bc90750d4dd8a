/* panel_loops.h: the inner loop of Mmad, which multiplies panels and adds to sums in NZ layout.
 *
 * A panel holds 16 rows of A, or 16 columns of B, as floats. The 16 values of one position along K
 * are adjacent, and those of the next position follow them.
 */
#ifndef AICPU_AICORE_SIMD_PANEL_LOOPS_H
#define AICPU_AICORE_SIMD_PANEL_LOOPS_H

#include <stddef.h>

#include "aicore/simd/variant.h"

#define PANEL_WIDTH 16

struct panel_product {
    const float *a, *b; /* the first panel of each */
    size_t panel_pitch; /* in floats, from a panel to the next */
    size_t depth;       /* how many positions along K to multiply */
    size_t rows;        /* of C; the rows after these are not touched */
    size_t strips;      /* of C, each of 16 columns. B has a panel for each. */
    char *c;
    size_t strip_pitch; /* in bytes */
    bool is_integer;    /* C holds int32_t, and saturates. The products must be exact in a float. */
};

struct panel_loops {
    void (*multiply_add)(const struct panel_product *product);
};

DECLARE_VARIANTS(struct panel_loops, panel_loops);

#endif
