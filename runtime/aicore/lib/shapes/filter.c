/* filter.c: the high-level Select, and DropOut. Each keeps the elements of a matrix that a mask
 * chooses, and puts a scalar in the place of the others. */
#include <aicpu/aicore/lib/shapes_abi.h>
#include <string.h>

#include "aicore/issue/bounds.h"
#include "aicore/lib/shapes/matrix.h"
#include "aicore/memory/buffers.h"
#include "aicore/simd/convert.h"

struct filter {
    struct footprint mask; /* an element of it may be one bit */
    bool keeps_zeros;      /* an element is kept where the mask is 0 */
    bool may_change_mask;
    const void *scalar;
    float divisor; /* of the elements that are kept */
};

#define FOR_EACH_ELEMENT(statement) _Pragma("omp simd") for (size_t i = 0; i < count; i++) statement

static void read_mask_row(uint8_t *keeps, const char *row, size_t bits, size_t count, bool inverts)
{
    /* NOLINTNEXTLINE(bugprone-branch-clone): it takes any two OpenMP loops for equal */
    if (bits == 1) {
        FOR_EACH_ELEMENT(keeps[i] = ((uint8_t)row[i / 8] >> i % 8 & 1) != inverts);
    } else if (bits == 8) {
        FOR_EACH_ELEMENT(keeps[i] = !row[i] == inverts);
    } else if (bits == 16) {
        FOR_EACH_ELEMENT(keeps[i] = !((const uint16_t *)row)[i] == inverts);
    } else {
        FOR_EACH_ELEMENT(keeps[i] = !((const uint32_t *)row)[i] == inverts);
    }
}

/* Returns a byte for each element, which is 1 if it is kept. */
static uint8_t *read_mask(struct aicore *core, struct filter *filter, size_t count)
{
    const struct footprint *mask = &filter->mask;
    bounds_check(core, &filter->mask);
    uint8_t *keeps = scratch_array(core, SCRATCH_OFFSETS, count / 4 + 1);
    for (size_t row = 0; row < mask->loops[0].count; row++)
        read_mask_row(keeps + row * mask->run, mask->data + (int64_t)row * mask->loops[0].stride,
                      mask->bits, mask->run, filter->keeps_zeros);
    return keeps;
}

/* The elements that get the scalar. They are defined, whatever the source has there. */
static struct footprint replaced_footprint(struct aicore *core, struct footprint to,
                                           const uint8_t *keeps)
{
    const size_t words = divide_up(to.run, 64);
    uint64_t *bits = scratch_array(core, SCRATCH_STAGED, 2 * words);
    memset(bits, 0, words * sizeof *bits);
    for (size_t i = 0; i < to.run; i++)
        bits[i / 64] |= (uint64_t)!keeps[i] << i % 64;
    to.access = ACCESS_WRITE_CONSTANT;
    to.mask = bits;
    return to;
}

#define CHOOSE_AS(type)                                                                            \
    do {                                                                                           \
        type other;                                                                                \
        memcpy(&other, scalar, sizeof other);                                                      \
        FOR_EACH_ELEMENT(((type *)to)[i] = (type)(other ^ ((((const type *)from)[i] ^ other) &     \
                                                           (type)-keeps[i])));                     \
    } while (0)

static void choose(void *to, const void *from, const void *scalar, const uint8_t *keeps,
                   size_t bits, size_t count)
{
    if (bits == 16)
        CHOOSE_AS(uint16_t);
    else
        CHOOSE_AS(uint32_t);
}

static void divide(struct aicore *core, void *to, const void *from, enum aicore_dtype dtype,
                   float divisor, size_t count)
{
    float *values = scratch_array(core, SCRATCH_STAGED, count);
    convert_to_float(values, from, dtype, count);
    FOR_EACH_ELEMENT(values[i] /= divisor);
    convert_from_float(to, values, dtype, count);
}

static void apply(struct aicore *core, const struct aicore_filter_call *call, struct filter *filter)
{
    const struct aicore_move_call *move = &call->move;
    const size_t count = (size_t)call->rows * call->columns, bits = dtype_bits(move->dtype);
    require_sane_size((double)count);
    const uint8_t *keeps = read_mask(core, filter, count);
    const struct footprint to =
        array_footprint("the destination", move->to, ACCESS_WRITE, bits, count);
    struct footprint operands[] = {
        to,
        array_footprint("the source", move->from, ACCESS_READ, bits, count),
        filter->mask,
        aicore_is_observed(core) ? replaced_footprint(core, to, keeps) : empty_footprint,
        scratch_footprint(core, &move->scratch, filter->mask.bits > 1 ? DATA_BLOCK_BYTES : 0),
        scratch_in_source(&(struct aicore_scratch){ .reuses_source = filter->may_change_mask },
                          &filter->mask),
    };
    if (move->to->address != move->from->address)
        warn_if_overlapping(RISK_WRONG_RESULT, &operands[0], &operands[1]);
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                             OPERANDS(operands) };
    scratch_issue(core, &instruction);
    const char *kept = operands[1].data;
    if (filter->divisor != 1) {
        divide(core, operands[0].data, kept, move->dtype, filter->divisor, count);
        kept = operands[0].data;
    }
    choose(operands[0].data, kept, filter->scalar, keeps, bits, count);
    scratch_spoil(&instruction);
}

/* The pitch is in elements of `bits` bits. A mask with no padding counts as one row. */
static struct footprint mask_footprint(const struct aicore_filter_call *call, size_t bits,
                                       size_t pitch)
{
    AICORE_REQUIRE(pitch >= call->columns,
                   "maskLastAxis is %" PRIu32 ", which is too short for a srcLastAxis of %" PRIu32,
                   call->mask_pitch, call->columns);
    const struct matrix_shape rows = { call->rows, call->columns, pitch };
    const struct matrix_shape one_row = { 1, rows.rows * rows.columns, 0 };
    return matrix_footprint("the mask", call->mask, ACCESS_READ, bits,
                            pitch == call->columns ? one_row : rows);
}

void aicpu_abi_core_select_by_elements(const struct aicore_filter_call *call, uint32_t mask_bits,
                                       const void *scalar, bool is_scalar_first)
{
    struct aicore *core = AICORE_ENTER("Select");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !call->rows || !call->columns)
        return;
    const bool is_padded = call->mask_pitch != call->columns;
    struct filter filter = { mask_footprint(call, mask_bits, call->mask_pitch), !is_scalar_first,
                             is_padded && call->move.scratch.reuses_source, scalar, 1 };
    if (is_padded) {
        warn_if_rows_are_misaligned("the mask", call->rows,
                                    (size_t)call->mask_pitch * mask_bits / 8);
        warn_if_rows_are_misaligned("the source", call->rows,
                                    dtype_bytes(call->move.dtype, call->columns));
    }
    apply(core, call, &filter);
}

void aicpu_abi_core_drop_out(const struct aicore_filter_call *call, enum aicore_drop_mode mode,
                             float keep_probability)
{
    static const uint32_t zero = 0;
    struct aicore *core = AICORE_ENTER("DropOut");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !call->rows || !call->columns)
        return;
    if (!(keep_probability > 0 && keep_probability <= 1))
        aicore_warn(RISK_WRONG_RESULT, "keepProb is %g; give a probability above 0",
                    (double)keep_probability);
    if (mode == AICORE_DROP_INFERRED)
        mode =
            call->mask_pitch < call->columns ? AICORE_DROP_PADDED_BITS : AICORE_DROP_PADDED_BYTES;
    const size_t bits = mode >= AICORE_DROP_BITS ? 1 : 8;
    const size_t pitch = mode == AICORE_DROP_BYTES || mode == AICORE_DROP_BITS
                             ? call->columns
                             : (size_t)call->mask_pitch * 8 / bits;
    apply(core, call,
          &(struct filter){ mask_footprint(call, bits, pitch), false, pitch != call->columns, &zero,
                            keep_probability });
}
