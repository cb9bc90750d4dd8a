/* rows.h: the operands of a call that works on a matrix row by row, as softmax and the norms do.
 *
 *     struct rows rows;
 *     rows_begin(&rows, core, shape);
 *     const struct operand *to = rows_add_matrix(&rows, "the result", &call->to, ACCESS_WRITE);
 *     const struct operand *from = rows_add_matrix(&rows, "the source", &call->from, ACCESS_READ);
 *     if (!rows_issue(&rows, &call->scratch))
 *         return;
 *     for (size_t row = 0; row < shape.rows; row++) {
 *         float *y = rows_target(&rows, to, row, rows_buffer(&rows, 0));
 *         compute(y, rows_load(&rows, from, row, shape.used, rows_buffer(&rows, 1)));
 *         rows_store(&rows, to, row, shape.used, y);
 *     }
 *     rows_end(&rows);
 *
 * Each footprint has one group for each row. Adding an operand that has no view gives NULL.
 */
#ifndef AICPU_AICORE_LIB_NORM_ROWS_H
#define AICPU_AICORE_LIB_NORM_ROWS_H

#include "aicore/lib/norm/operand.h"
#include "aicore/lib/norm/row_loops.h"

/* An NZ matrix is stored in strips of this many columns, whatever its type is. */
#define STRIP_COLUMNS 16

#define MAX_ROW_OPERANDS 12
#define ROW_BUFFERS 6

struct row_shape {
    size_t rows;
    size_t columns; /* as stored */
    size_t used;    /* the columns before the padding */
    bool is_nz;
};

struct rows {
    struct aicore *core;
    struct row_shape shape;
    const struct row_loops *loops;

    /* Only the functions below use the rest. */
    size_t count;
    struct operand operands[MAX_ROW_OPERANDS];
    struct footprint footprints[MAX_ROW_OPERANDS];
    float *buffers;
    size_t buffer_length;
};

/* The shape must have a used column. It may have no rows. */
void rows_begin(struct rows *rows, struct aicore *core, struct row_shape shape);

/* For a call with isBasicBlock. */
void rows_check_basic_block(const struct row_shape *shape);

/* The used columns of each row. */
const struct operand *rows_add_matrix(struct rows *rows, const char *role,
                                      const struct aicore_vector_operand *operand,
                                      enum access access);

/* One value for each row, which fills a data block unless the values are packed. */
const struct operand *rows_add_statistic(struct rows *rows, const char *role,
                                         const struct aicore_vector_operand *operand,
                                         enum access access, bool is_packed);

/* All of an ND matrix, with one group for each column instead. */
const struct operand *rows_add_columns(struct rows *rows, const char *role,
                                       const struct aicore_vector_operand *operand,
                                       enum access access);

/* Adjacent elements, each of which is a group. */
const struct operand *rows_add_elements(struct rows *rows, const char *role,
                                        const struct aicore_vector_operand *operand,
                                        enum access access, size_t count);

/* Adjacent elements that the call reads several times, each time as a group. */
const struct operand *rows_add_reread(struct rows *rows, const char *role,
                                      const struct aicore_vector_operand *operand, size_t count,
                                      size_t times);

/* One row that the call reads for every row, such as gamma. */
static inline const struct operand *rows_add_weights(struct rows *rows, const char *role,
                                                     const struct aicore_vector_operand *operand)
{
    return rows_add_reread(rows, role, operand, rows->shape.used, rows->shape.rows);
}

/* Tells that the call stores zeros in the padding of this matrix. rows_end() stores them. */
void rows_add_zero_padding(struct rows *rows, const struct operand *matrix);

/* Tells that the call leaves this source undefined, if the kernel allows that. */
void rows_add_reused(struct rows *rows, const struct operand *source,
                     const struct aicore_scratch *scratch);

/* Issues the operands, and the scratch unless it is NULL. Returns false if there is nothing to do.
 */
bool rows_issue(struct rows *rows, const struct aicore_scratch *scratch);

/* For a call that computes each padding element of `to` from the same element of its sources. They
 * take no part in the rest of the row, so they are an instruction of their own. `b` may be NULL. */
void rows_issue_padding(const struct rows *rows, const struct operand *to, const struct operand *a,
                        const struct operand *b);

void rows_end(struct rows *rows);

/* The functions below are for after rows_issue(). */

/* Room for one row of floats. */
float *rows_buffer(const struct rows *rows, unsigned which);

/* One of two arrays of a zero for each column. They take the place of the buffers from 2 on. */
double *rows_sums(const struct rows *rows, unsigned which);

/* Stores such an array in an operand of one row. It overwrites buffer 0. */
void rows_store_sums(const struct rows *rows, const struct operand *to, const double *sums);

/* A row as floats, with as much of its padding as `count` takes in. It is in `buffer`, unless the
 * operand already has it in that form. Weights have only row 0. */
const float *rows_load(const struct rows *rows, const struct operand *matrix, size_t row,
                       size_t count, float *buffer);

/* Where to compute a row for rows_store(). That is `buffer`, or else the row's final place. */
float *rows_target(const struct rows *rows, const struct operand *matrix, size_t row,
                   float *buffer);
void rows_store(const struct rows *rows, const struct operand *matrix, size_t row, size_t count,
                const float *values);

#endif
