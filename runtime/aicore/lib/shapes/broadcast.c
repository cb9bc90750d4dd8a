/* broadcast.c: Broadcast, which repeats a row, a column or one element to fill a matrix. */
#include <aicpu/aicore/lib/shapes_abi.h>

#include "aicore/lib/shapes/matrix.h"
#include "aicore/lib/shapes/repeat.h"

/* The source is `pieces` runs of `length` elements, and the result has `copies` of each in turn. */
struct repetition {
    size_t pieces, length, copies;
};

static struct repetition plan(const uint32_t *to_shape, const uint32_t *from_shape, int32_t rank,
                              int32_t axis, size_t size)
{
    for (int32_t i = 0; i < rank; i++)
        AICORE_REQUIRE(from_shape[i] == 1 || from_shape[i] == to_shape[i],
                       "srcShape[%" PRId32 "] is %" PRIu32
                       ", and must be 1 or equal to that of dstShape, which is %" PRIu32,
                       i, from_shape[i], to_shape[i]);
    const size_t rows = rank == 2 ? to_shape[0] : 1, columns = to_shape[rank - 1];
    const size_t given = (size_t)(rank == 2 ? from_shape[0] : 1) * from_shape[rank - 1];
    require_sane_size((double)rows * (double)columns);
    if (given == 1 || given == rows * columns)
        return (struct repetition){ 1, given, rows * columns / given };
    AICORE_REQUIRE(from_shape[axis] == 1, "axis is %" PRId32 ", but the shapes differ in axis %d",
                   axis, !axis);
    if (axis)
        return (struct repetition){ rows, 1, columns };
    warn_if_rows_are_misaligned("the destination", rows, columns * size);
    return (struct repetition){ 1, columns, rows };
}

void aicpu_abi_core_broadcast_axis(const struct aicore_move_call *call, const uint32_t *to_shape,
                                   const uint32_t *from_shape, int32_t rank, int32_t axis)
{
    struct aicore *core = AICORE_ENTER("Broadcast");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !to_shape[0] || !to_shape[rank - 1])
        return;
    const size_t bits = dtype_bits(call->dtype);
    const struct repetition how = plan(to_shape, from_shape, rank, axis, bits / 8);
    const size_t given = how.pieces * how.length, piece_bytes = how.length * bits / 8;
    struct footprint operands[] = {
        array_footprint("the destination", call->to, ACCESS_WRITE, bits, given * how.copies),
        array_footprint("the source", call->from, ACCESS_READ, bits, given),
        scratch_footprint(core, &call->scratch, how.pieces > 1 ? DATA_BLOCK_BYTES : 0),
    };
    if (how.length == 1)
        operands[0].group = how.copies;
    else
        operands[1].loops[0].count = how.copies;
    warn_if_overlapping(how.pieces > 1 ? RISK_WRONG_RESULT : RISK_NONE, &operands[0], &operands[1]);
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                             OPERANDS(operands) };
    scratch_issue(core, &instruction);
    for (size_t i = 0; i < how.pieces; i++)
        repeat_pattern(operands[0].data + i * how.copies * piece_bytes,
                       operands[1].data + i * piece_bytes, piece_bytes, how.copies);
    scratch_spoil(&instruction);
}
