/* layouts.c: the high-level Transpose, and TransData. Each changes the layout of a tensor of four
 * axes. A layout is a function that gives the place of an element from its coordinates. */
#include <string.h>

#include "aicore/lib/shapes/matrix.h"
#include "aicore/lib/shapes/moves.h"

/* The side of a fractal, in elements of any type. */
#define SIDE 16

/* An index into an array, and the size of that array. So it also describes one axis. */
struct place {
    size_t index, size;
};

/* Puts the axes in order, with the last one changing fastest. */
#define NEST(...)                                                                                  \
    nest((const struct place[]){ __VA_ARGS__ },                                                    \
         sizeof((struct place[]){ __VA_ARGS__ }) / sizeof(struct place))

static inline struct place nest(const struct place *axes, size_t count)
{
    struct place place = { 0, 1 };
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        place =
            (struct place){ place.index * axes[i].size + axes[i].index, place.size * axes[i].size };
    return place;
}

static inline struct place padded(struct place axis)
{
    return (struct place){ axis.index, round_up(axis.size, SIDE) };
}

/* These two split an axis into blocks, and the lanes of a block. */

static inline struct place blocks(struct place axis, size_t side)
{
    return (struct place){ axis.index / side, divide_up(axis.size, side) };
}

static inline struct place lanes(struct place axis, size_t side)
{
    return (struct place){ axis.index % side, side };
}

static inline struct place nz(struct place rows, struct place columns)
{
    return NEST(blocks(columns, SIDE), rows, lanes(columns, SIDE));
}

typedef struct place layout(const struct place axes[4]);

#define LAYOUT(name, ...)                                                                          \
    static struct place name(const struct place axes[4])                                           \
    {                                                                                              \
        return NEST(__VA_ARGS__);                                                                  \
    }

/* For attention, the axes are the batch, the head, the token, and the element of a head. */
enum {
    BATCH,
    HEAD,
    TOKEN,
    DEPTH
};

#define HIDDEN NEST(axes[HEAD], axes[DEPTH])

LAYOUT(heads_nz, axes[BATCH], axes[HEAD], nz(padded(axes[TOKEN]), axes[DEPTH]))
LAYOUT(heads_nd, axes[BATCH], axes[HEAD], axes[TOKEN], padded(axes[DEPTH]))
LAYOUT(tokens_nz, axes[BATCH], axes[TOKEN], nz(axes[HEAD], axes[DEPTH]))
LAYOUT(tokens_nd, axes[BATCH], axes[TOKEN], axes[HEAD], padded(axes[DEPTH]))
LAYOUT(merged_nz, axes[BATCH], nz(padded(axes[TOKEN]), HIDDEN))
LAYOUT(merged_nd, axes[BATCH], axes[TOKEN], padded(HIDDEN))

/* A shape of fewer than four axes has the last ones. */
LAYOUT(order_012, axes[1], axes[2], axes[3])
LAYOUT(order_021, axes[1], axes[3], axes[2])
LAYOUT(order_102, axes[2], axes[1], axes[3])
LAYOUT(order_210, axes[3], axes[2], axes[1])
LAYOUT(interleaved, blocks(axes[3], 2), padded(axes[2]), lanes(axes[3], 2))

/* For TransData, the height and the width are one axis. */
enum {
    IMAGE,
    CHANNEL,
    PLANE,
    PIXEL
};

LAYOUT(ncdhw, axes[IMAGE], axes[CHANNEL], axes[PLANE], padded(axes[PIXEL]))
LAYOUT(ndc1hwc0, axes[IMAGE], axes[PLANE], nz(axes[PIXEL], axes[CHANNEL]))
LAYOUT(fractal_z_3d, axes[PLANE], nz(NEST(axes[PIXEL], padded(axes[IMAGE])), axes[CHANNEL]))

/* Both layouts must keep each `run` elements of the last axis together. */
static struct moves list_moves(struct aicore *core, layout *to, layout *from,
                               const uint32_t shape[4], size_t run, size_t size)
{
    require_sane_size((double)shape[0] * shape[1] * shape[2] * shape[3]);
    struct place axes[4] = { { 0, shape[0] }, { 0, shape[1] }, { 0, shape[2] }, { 0, shape[3] } };
    struct moves moves = moves_begin(core, nest(axes, 4).size / run, run);
    moves.to_size = to(axes).size;
    for (size_t i = 0; i < moves.count; i++) {
        moves.to[i] = (uint32_t)(to(axes).index * size);
        moves.from[i] = (uint32_t)(from(axes).index * size);
        axes[3].index += run;
        for (size_t axis = 3; axis && axes[axis].index == axes[axis].size; axis--) {
            axes[axis].index = 0;
            axes[axis - 1].index++;
        }
    }
    return moves;
}

/* The index is the TransposeType. */
static const struct permutation {
    layout *from, *to;
    uint32_t least_rank, most_rank;
    bool is_for_950;
} permutations[] = {
    [1] = { heads_nz, tokens_nd, 4, 4, false },    [2] = { heads_nz, tokens_nz, 4, 4, false },
    [3] = { merged_nz, heads_nz, 4, 4, false },    [4] = { merged_nz, heads_nd, 4, 4, false },
    [5] = { heads_nz, merged_nd, 4, 4, false },    [6] = { heads_nz, merged_nz, 4, 4, false },
    [7] = { order_012, order_021, 2, 2, false },   [13] = { order_012, order_021, 2, 3, true },
    [14] = { order_012, order_102, 3, 3, true },   [15] = { order_012, order_210, 3, 3, true },
    [16] = { order_012, interleaved, 2, 2, true },
};

static const struct permutation *find_permutation(const struct aicore *core, uint32_t type,
                                                  uint32_t rank)
{
    AICORE_REQUIRE(type < sizeof permutations / sizeof *permutations && permutations[type].to &&
                       (!permutations[type].is_for_950 || core->arch == 3510),
                   "this product has no TransposeType %" PRIu32 " with a tiling", type);
    const struct permutation *permutation = &permutations[type];
    AICORE_REQUIRE(rank >= permutation->least_rank && rank <= permutation->most_rank,
                   "the tiling's shape has %" PRIu32
                   " dimensions, and this TransposeType takes %" PRIu32
                   "; fill it with GetTransposeTilingInfo",
                   rank, permutation->most_rank);
    return permutation;
}

void aicpu_abi_core_permute(const struct aicore_move_call *call, uint32_t type,
                            const uint32_t *shape, uint32_t rank)
{
    struct aicore *core = AICORE_ENTER("Transpose");
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return;
    const struct permutation *permutation = find_permutation(core, type, rank);
    uint32_t sizes[4] = { 1, 1, 1, 1 };
    memcpy(sizes + 4 - rank, shape, rank * sizeof *shape);
    if (!sizes[0] || !sizes[1] || !sizes[2] || !sizes[3])
        return;
    if (rank == 2 && !permutation->is_for_950 && (sizes[2] % SIDE || sizes[3] % SIDE))
        aicore_warn(RISK_WRONG_RESULT,
                    "the matrix is %" PRIu32 " × %" PRIu32 "; make each side a multiple of 16",
                    sizes[2], sizes[3]);
    const size_t run = rank == 4 && sizes[DEPTH] % SIDE == 0 ? SIDE : 1;
    struct moves moves = list_moves(core, permutation->to, permutation->from, sizes, run,
                                    dtype_bytes(call->dtype, 1));
    moves.needs_scratch = rank == 4;
    moves.forbids_overlap = permutation->is_for_950;
    moves_apply(core, call, &moves);
}

static void check_blocked_shape(const struct aicore_format_change *change)
{
    const uint32_t *plain = change->plain_shape;
    const uint32_t n = plain[0], d = plain[2], h = plain[3], w = plain[4];
    const uint32_t n1 = (uint32_t)divide_up(n, SIDE), c1 = (uint32_t)divide_up(plain[1], SIDE);
    const uint32_t shapes[2][7] = { { n, d, c1, h, w, SIDE }, { d, c1, h, w, n1, SIDE, SIDE } };
    const uint32_t *expected = shapes[change->is_fractal];
    for (size_t i = 0; i < 7; i++)
        AICORE_REQUIRE(change->blocked_shape[i] == expected[i],
                       "dimension %zu of the %s shape is %" PRIu32
                       ", and the NCDHW shape makes it %" PRIu32,
                       i, change->is_fractal ? "FRACTAL_Z_3D" : "NDC1HWC0",
                       change->blocked_shape[i], expected[i]);
}

void aicpu_abi_core_change_format(const struct aicore_move_call *call,
                                  const struct aicore_format_change *change)
{
    static const uint16_t zero = 0;
    struct aicore *core = AICORE_ENTER("TransData");
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return;
    check_blocked_shape(change);
    const uint32_t *plain = change->plain_shape;
    require_sane_size((double)plain[3] * plain[4]);
    const uint32_t sizes[4] = { plain[0], plain[1], plain[2], plain[3] * plain[4] };
    if (!sizes[0] || !sizes[1] || !sizes[2] || !sizes[3])
        return;
    layout *blocked = change->is_fractal ? fractal_z_3d : ndc1hwc0;
    struct moves moves = list_moves(core, change->is_to_plain ? ncdhw : blocked,
                                    change->is_to_plain ? blocked : ncdhw, sizes, 1, sizeof zero);
    moves.padding = change->is_to_plain ? NULL : &zero;
    moves.needs_scratch = moves.forbids_overlap = true;
    moves_apply(core, call, &moves);
}
