/* row_access.c: the part of rows.h that reads and writes the rows of issued operands. */
#include <string.h>

#include "aicore/lib/norm/rows.h"
#include "aicore/numeric/integer.h"
#include "aicore/simd/convert.h"

float *rows_buffer(const struct rows *rows, unsigned which)
{
    return rows->buffers + which * rows->buffer_length;
}

double *rows_sums(const struct rows *rows, unsigned which)
{
    return memset(rows_buffer(rows, 2 + 2 * which), 0, rows->shape.columns * sizeof(double));
}

void rows_store_sums(const struct rows *rows, const struct operand *to, const double *sums)
{
    float *values = rows_buffer(rows, 0);
    for (size_t i = 0; i < rows->shape.columns; i++)
        values[i] = (float)sums[i];
    rows_store(rows, to, 0, rows->shape.columns, values);
}

/* The elements from here on are adjacent up to the end of the row, or of its part in an NZ strip.
 */
static void *element_at(const struct rows *rows, const struct operand *matrix, size_t row,
                        size_t column)
{
    const size_t index = rows->shape.is_nz ? column * rows->shape.rows + row * STRIP_COLUMNS
                                           : row * rows->shape.columns + column;
    return matrix->footprint->data + dtype_bytes(matrix->dtype, index);
}

static bool has_float_rows(const struct rows *rows, const struct operand *matrix)
{
    return matrix->dtype == AICORE_DTYPE_FLOAT && !rows->shape.is_nz;
}

const float *rows_load(const struct rows *rows, const struct operand *matrix, size_t row,
                       size_t count, float *buffer)
{
    if (has_float_rows(rows, matrix))
        return element_at(rows, matrix, row, 0);
    const size_t step = rows->shape.is_nz ? STRIP_COLUMNS : count;
    for (size_t i = 0; i < count; i += step)
        convert_to_float(buffer + i, element_at(rows, matrix, row, i), matrix->dtype,
                         min_size(step, count - i));
    return buffer;
}

float *rows_target(const struct rows *rows, const struct operand *matrix, size_t row, float *buffer)
{
    return has_float_rows(rows, matrix) ? element_at(rows, matrix, row, 0) : buffer;
}

void rows_store(const struct rows *rows, const struct operand *matrix, size_t row, size_t count,
                const float *values)
{
    if (values == element_at(rows, matrix, row, 0))
        return;
    const size_t step = rows->shape.is_nz ? STRIP_COLUMNS : count;
    for (size_t i = 0; i < count; i += step)
        convert_from_float(element_at(rows, matrix, row, i), values + i, matrix->dtype,
                           min_size(step, count - i));
}
