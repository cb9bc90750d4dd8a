/* matrix.h: describes the operands of this folder's calls, which are mostly matrices in UB. */
#ifndef AICPU_AICORE_LIB_SHAPES_MATRIX_H
#define AICPU_AICORE_LIB_SHAPES_MATRIX_H

#include "aicore/lib/scratch.h"
#include "aicore/numeric/dtype.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"

/* The rows start `pitch` elements apart. */
struct matrix_shape {
    size_t rows, columns, pitch;
};

static inline struct footprint array_footprint(const char *role,
                                               const struct aicore_tensor_view *view,
                                               enum access access, size_t bits, size_t count)
{
    struct footprint footprint;
    footprint_in_ub(&footprint, role, view, access, bits, count);
    return footprint;
}

/* Row by row. It leaves out the padding after each row. */
static inline struct footprint matrix_footprint(const char *role,
                                                const struct aicore_tensor_view *view,
                                                enum access access, size_t bits,
                                                struct matrix_shape shape)
{
    struct footprint footprint = array_footprint(role, view, access, bits, shape.columns);
    footprint.loops[0] = (struct footprint_loop){ shape.rows, (int64_t)(shape.pitch * bits / 8) };
    return footprint;
}

/* No product has a UB of this size. Smaller operands are left to the usual check of bounds, and
 * their sizes cannot overflow on the way there. */
#define MOST_ELEMENTS (1 << 20)

static inline void require_sane_size(double elements)
{
    AICORE_REQUIRE(elements <= MOST_ELEMENTS, "the shape has %.0f elements, which UB cannot hold",
                   elements);
}

static inline void warn_if_overlapping(enum risk risk, const struct footprint *to,
                                       const struct footprint *from)
{
    if (operands_overlap(to, from))
        aicore_warn(risk, "%s overlaps %s; keep the two apart", to->role, from->role);
}

static inline void warn_if_rows_are_misaligned(const char *role, size_t rows, size_t pitch_bytes)
{
    if (rows > 1 && pitch_bytes % DATA_BLOCK_BYTES)
        aicore_warn(RISK_WRONG_RESULT,
                    "the rows of %s are %zu bytes apart; pad each to a multiple of 32 bytes", role,
                    pitch_bytes);
}

#endif
