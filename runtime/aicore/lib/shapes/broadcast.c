/* broadcast.c: Broadcast, which repeats a tensor along its axes of size 1. */
#include <aicpu/aicore/lib/shapes_abi.h>

#include "aicore/lib/shapes/matrix.h"
#include "aicore/lib/shapes/moves.h"
#include "aicore/lib/shapes/repeat.h"

/* Checks both shapes, and returns the size of the destination. */
static size_t count_elements(const uint32_t *to_shape, const uint32_t *from_shape, uint32_t rank)
{
    double count = 1;
    for (uint32_t i = 0; i < rank; i++) {
        AICORE_REQUIRE(from_shape[i] == 1 || from_shape[i] == to_shape[i],
                       "srcShape[%" PRIu32 "] is %" PRIu32
                       ", and must be 1 or equal to that of dstShape, which is %" PRIu32,
                       i, from_shape[i], to_shape[i]);
        count *= to_shape[i];
    }
    require_sane_size(count);
    return (size_t)count;
}

/* The source is `pieces` runs of `length` elements, and the result has `copies` of each in turn. */
struct repetition {
    size_t pieces, length, copies;
};

static struct repetition plan(const uint32_t *to_shape, const uint32_t *from_shape, int32_t rank,
                              int32_t axis, size_t size)
{
    count_elements(to_shape, from_shape, (uint32_t)rank);
    const size_t rows = rank == 2 ? to_shape[0] : 1, columns = to_shape[rank - 1];
    const size_t given = (size_t)(rank == 2 ? from_shape[0] : 1) * from_shape[rank - 1];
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

/* Which element of the source an element of the destination gets. */
static size_t origin_of(size_t index, const uint32_t *to_shape, const uint32_t *from_shape,
                        uint32_t rank)
{
    size_t origin = 0;
    for (size_t axis = rank, stride = 1; axis--; stride *= from_shape[axis]) {
        origin += index % from_shape[axis] * stride;
        index /= to_shape[axis];
    }
    return origin;
}

void aicpu_abi_core_broadcast_axes(const struct aicore_move_call *call, const uint32_t *to_shape,
                                   const uint32_t *from_shape, uint32_t rank)
{
    struct aicore *core = AICORE_ENTER("Broadcast");
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return;
    AICORE_REQUIRE(rank >= 1 && rank <= AICORE_MAX_BROADCAST_RANK,
                   "the rank is %" PRIu32 "; give GetBroadcastTilingInfo one from 1 to 9", rank);
    const size_t count = count_elements(to_shape, from_shape, rank), run = from_shape[rank - 1];
    if (!count)
        return;
    struct moves moves = moves_begin(core, count / run, run);
    for (size_t i = 0; i < moves.count; i++) {
        moves.to[i] = (uint32_t)dtype_bytes(call->dtype, i * run);
        moves.from[i] =
            (uint32_t)dtype_bytes(call->dtype, origin_of(i * run, to_shape, from_shape, rank));
    }
    moves.forbids_overlap = true;
    moves_apply(core, call, &moves);
}
