/* rows.h: the short way for a vector call that is plainly right.
 *
 * Describing and issuing footprints takes as long as adding two thousand floats. Unless the core
 * is observed, all that it can do is to fail or to warn. So a call skips it if a few comparisons
 * show that neither would happen. Any doubt sends the call the long way, through
 * vector_issue().
 */
#ifndef AICPU_AICORE_VECTOR_ROWS_H
#define AICPU_AICORE_VECTOR_ROWS_H

#include "aicore/issue/bounds.h"
#include "aicore/issue/instruction.h"
#include "aicore/numeric/dtype.h"
#include "aicore/vector/mask.h"

#define ROWS_INLINE static inline __attribute__((always_inline))

struct operand_rows {
    char *data;
    size_t pitch;  /* in bytes, from one row to the next */
    size_t size;   /* in bytes, from the start of the first row to the end of the last */
    bool is_block; /* each row is one data block, which repeats. Only `b` can be so. */
};

/* The lanes of a call, as rows of adjacent elements. Computed in order, and in place, they give the
 * device's result. An operand that the call lacks is all zeros. */
struct vector_rows {
    size_t rows, count;
    struct operand_rows to, a, b;
};

static inline size_t widest_bits(const struct aicore_vector_call *call)
{
    size_t bits = dtype_bits(call->to.dtype);
    if (call->a.view && dtype_bits(call->a.dtype) > bits)
        bits = dtype_bits(call->a.dtype);
    return call->b.view && dtype_bits(call->b.dtype) > bits ? dtype_bits(call->b.dtype) : bits;
}

/* Whether each repeat of the operand starts where the one before it ends. */
ROWS_INLINE bool is_dense(const struct aicore_vector_operand *operand, size_t per_repeat)
{
    return !operand->view || !operand->has_strides ||
           (operand->block_stride == 1 && (size_t)operand->repeat_stride * DATA_BLOCK_BYTES * 8 ==
                                              per_repeat * dtype_bits(operand->dtype));
}

ROWS_INLINE bool choose_rows(struct aicore *core, const struct aicore_vector_call *call,
                             struct vector_rows *rows)
{
    rows->rows = 1;
    if (call->lanes.form == AICORE_FORM_COUNT) {
        rows->count = (size_t)call->lanes.count;
        if (!call->lanes.sets_mask || rows->count - 1 >= UINT32_MAX ||
            call->to.has_strides | call->a.has_strides | call->b.has_strides)
            return false;
        core->mask = DEFAULT_MASK;
        return true;
    }
    /* The long way may call this again, which leaves the mask register the same. */
    const struct lanes lanes = mask_choose_lanes(core, &call->lanes, widest_bits(call));
    if (!lanes.repeats || lanes.has_gaps)
        return false;
    if (lanes.used == lanes.per_repeat && is_dense(&call->to, lanes.per_repeat) &&
        is_dense(&call->a, lanes.per_repeat) && is_dense(&call->b, lanes.per_repeat)) {
        rows->count = (lanes.repeats - 1) * lanes.per_repeat + lanes.last_used;
        return true;
    }
    rows->rows = lanes.repeats;
    rows->count = lanes.used;
    return lanes.last_used == lanes.used;
}

ROWS_INLINE bool place_rows(const struct aicore *core, const struct aicore_vector_operand *operand,
                            struct vector_rows *rows, struct operand_rows *place)
{
    place->data = NULL;
    place->pitch = place->size = 0;
    place->is_block = false;
    if (!operand->view)
        return true;
    place->size = dtype_bytes(operand->dtype, rows->count);
    if (operand->has_strides) {
        if (operand->block_stride != 1 && place->size > DATA_BLOCK_BYTES) {
            if (operand->block_stride || place != &rows->b)
                return false;
            place->is_block = true;
            place->size = DATA_BLOCK_BYTES;
        }
        place->pitch = (size_t)operand->repeat_stride * DATA_BLOCK_BYTES;
        place->size += (rows->rows - 1) * place->pitch;
    }
    if ((operand->has_strides ? operand->repeat_stride < 0 : rows->rows > 1) ||
        !bounds_are_plain(core, operand->view, DATA_BLOCK_BYTES, place->size))
        return false;
    place->data = core->ub + operand->view->address;
    return true;
}

/* Whether a source is apart from the destination, or is the same in a way that overlap.h allows. */
ROWS_INLINE bool is_apart_or_same(const struct vector_rows *rows, const struct operand_rows *from)
{
    const struct operand_rows *to = &rows->to;
    if (!from->data || from->data >= to->data + to->size || to->data >= from->data + from->size)
        return true;
    if (from->data != to->data || from->size != to->size || from->pitch != to->pitch ||
        from->is_block)
        return false;
    return rows->rows == 1 || to->size <= rows->rows * to->pitch ||
           (from == &rows->b && !to->pitch);
}

/* If this returns true, the call counts as issued, and the caller must compute the rows. */
ROWS_INLINE bool vector_find_rows(struct aicore *core, const struct aicore_vector_call *call,
                                  struct vector_rows *rows)
{
    return core->unit == UNIT_VECTOR && !aicore_is_observed(core) &&
           choose_rows(core, call, rows) && place_rows(core, &call->to, rows, &rows->to) &&
           place_rows(core, &call->a, rows, &rows->a) &&
           place_rows(core, &call->b, rows, &rows->b) && is_apart_or_same(rows, &rows->a) &&
           is_apart_or_same(rows, &rows->b);
}

#endif
