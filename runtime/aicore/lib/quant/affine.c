#include "aicore/lib/quant/affine.h"

#include <string.h>

#include "aicore/lib/scratch.h"
#include "aicore/numeric/integer.h"
#include "aicore/simd/convert.h"
#include "aicore/simd/elementwise.h"

/* How many elements are computed at a time, on the stack. */
#define CHUNK 512

static struct footprint matrix_footprint(const struct affine *shape, const char *role,
                                         const struct aicore_vector_operand *operand,
                                         enum access access, size_t pitch)
{
    return (struct footprint){
        role,
        operand->view,
        access,
        IN(UB),
        .bits = (uint16_t)dtype_bits(operand->dtype),
        .run = shape->columns,
        .limit = shape->count,
        .loops = { { shape->rows, (int64_t)dtype_bytes(operand->dtype, pitch) } },
    };
}

static struct footprint padding_footprint(const struct affine *shape, struct footprint to)
{
    to.access = ACCESS_WRITE_UNDEFINED;
    to.offset = (int64_t)(shape->columns * to.bits / 8);
    to.run = shape->to_pitch - shape->columns;
    to.limit = 0;
    return to;
}

/* It visits each element once for every result that uses it, in the order of the results. */
static struct footprint factor_footprint(const struct affine *shape, const char *role,
                                         const struct aicore_quant_factor *factor)
{
    struct footprint footprint = { role,
                                   factor->tensor.view,
                                   ACCESS_READ,
                                   IN(UB),
                                   .bits = (uint16_t)dtype_bits(factor->tensor.dtype),
                                   .limit = shape->count };
    if (!footprint.view)
        return footprint;
    const int64_t size = footprint.bits / 8;
    const bool has_column_groups = factor->width != shape->columns;
    footprint.run = has_column_groups ? 1 : factor->width;
    footprint.loops[0].count =
        has_column_groups ? shape->columns / factor->width : shape->rows / factor->height;
    footprint.loops[1] =
        (struct footprint_loop){ (size_t)factor->height * factor->width / footprint.run,
                                 size * (int64_t)footprint.run };
    return footprint;
}

/* A part of one row. */
struct chunk {
    size_t row, column, count;
};

static void load_factors(float *to, const char *from, enum aicore_dtype dtype, size_t count)
{
    if (dtype != AICORE_DTYPE_UINT64)
        convert_to_float(to, from, dtype, count);
    for (size_t i = 0; dtype == AICORE_DTYPE_UINT64 && i < count; i++)
        memcpy(&to[i], from + i * sizeof(uint64_t), sizeof *to);
}

static void apply_factor(enum aicore_operation operation, float *values, struct chunk chunk,
                         const struct affine *shape, const struct aicore_quant_factor *factor,
                         const char *data)
{
    if (!factor->tensor.view) {
        elementwise_apply_scalar(operation, AICORE_DTYPE_FLOAT, values, values, &factor->scalar,
                                 chunk.count);
        return;
    }
    const enum aicore_dtype dtype = factor->tensor.dtype;
    const size_t group = shape->columns / factor->width;
    const size_t first = chunk.column / group;
    float factors[CHUNK];
    load_factors(
        factors,
        data +
            dtype_bytes(dtype, chunk.row / (shape->rows / factor->height) * factor->width + first),
        dtype, (chunk.column + chunk.count - 1) / group - first + 1);
    if (group == 1) {
        elementwise_apply(operation, AICORE_DTYPE_FLOAT, values, values, factors, chunk.count);
        return;
    }
    for (size_t done = 0, part, i = 0; done < chunk.count; done += part, i++) {
        part = min_size(group - (chunk.column + done) % group, chunk.count - done);
        elementwise_apply_scalar(operation, AICORE_DTYPE_FLOAT, values + done, values + done,
                                 &factors[i], part);
    }
}

enum {
    TO,
    FROM,
    SCALE,
    OFFSET
};

static void compute(const struct aicore_quant_call *call, const struct affine *shape,
                    const struct footprint *operands, struct chunk chunk)
{
    const enum aicore_dtype to = call->to.dtype, from = call->from.dtype;
    float values[CHUNK];
    convert_to_float(values,
                     operands[FROM].data +
                         dtype_bytes(from, chunk.row * shape->from_pitch + chunk.column),
                     from, chunk.count);
    if (shape->adds_first)
        apply_factor(AICORE_OP_ADD, values, chunk, shape, &call->offset, operands[OFFSET].data);
    apply_factor(AICORE_OP_MUL, values, chunk, shape, &call->scale, operands[SCALE].data);
    if (!shape->adds_first)
        apply_factor(AICORE_OP_ADD, values, chunk, shape, &call->offset, operands[OFFSET].data);
    convert_from_float(operands[TO].data +
                           dtype_bytes(to, chunk.row * shape->to_pitch + chunk.column),
                       values, to, chunk.count);
}

void affine_apply(struct aicore *core, const struct aicore_quant_call *call,
                  const struct affine *shape)
{
    if (!shape->count)
        return;
    const struct footprint to =
        matrix_footprint(shape, "the destination", &call->to, ACCESS_WRITE, shape->to_pitch);
    struct footprint operands[] = {
        [TO] = to,
        [FROM] = matrix_footprint(shape, "the source", &call->from, ACCESS_READ, shape->from_pitch),
        [SCALE] = factor_footprint(shape, "the scale", &call->scale),
        [OFFSET] = factor_footprint(shape, "the offset", &call->offset),
        padding_footprint(shape, to),
        scratch_footprint(core, &call->scratch, dtype_bytes(AICORE_DTYPE_HALF, shape->columns)),
    };
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                             OPERANDS(operands) };
    if (!scratch_issue(core, &instruction))
        return;
    for (size_t row = 0; row < shape->rows; row++) {
        const size_t columns = min_size(shape->columns, shape->count - row * shape->columns);
        for (size_t column = 0; column < columns; column += CHUNK)
            compute(call, shape, operands,
                    (struct chunk){ row, column, min_size(CHUNK, columns - column) });
    }
    scratch_spoil(&instruction);
}
