/* cube.h: what the cube unit's calls share: fractals, and exact products. */
#ifndef AICPU_AICORE_CUBE_H
#define AICPU_AICORE_CUBE_H

#include <aicpu/aicore/cube_abi.h>

#include "aicore/numeric/dtype.h"
#include "aicore/memory/buffers.h"

/* A fractal is 16 rows of one block each. */
#define CUBE_ROWS 16
#define CUBE_FRACTAL ((size_t)CUBE_ROWS * CORE_BLOCK)

/* A float holds every sum of so many products of int8: 1024 × 128 × 128 is 2²⁴. */
#define CUBE_EXACT_DEPTH 1024

/* The elements of a block. */
static inline size_t cube_c0(enum aicpu_element element)
{
    return (size_t)8 * CORE_BLOCK / element_bits(element);
}

/* Each gives an element's index, in a matrix of so many rows or columns. */

static inline size_t cube_nz(size_t row, size_t column, size_t rows, size_t c0)
{
    return (column / c0 * core_round_up(rows, CUBE_ROWS) + row) * c0 + column % c0;
}

static inline size_t cube_zz(size_t row, size_t column, size_t columns, size_t c0)
{
    return ((row / CUBE_ROWS * core_divide_up(columns, c0) + column / c0) * CUBE_ROWS +
            row % CUBE_ROWS) *
               c0 +
           column % c0;
}

static inline size_t cube_zn(size_t k, size_t n, size_t width, size_t c0)
{
    return cube_nz(n, k, width, c0);
}

static inline size_t cube_l0a(const struct core *core, size_t row, size_t column, size_t rows,
                              size_t columns, size_t c0)
{
    return core->arch == 3510 ? cube_nz(row, column, rows, c0) : cube_zz(row, column, columns, c0);
}

/* A float, or for integer factors an int32_t. */
union cube_sum {
    float real;
    uint32_t integer;
};

/* Like memory_need_in(), but a tensor counts as whole fractals. */
char *cube_need(struct core *core, const struct aicpu_span *span, enum core_buffer buffer,
                const char *role, size_t size);

struct cube_product {
    aicpu_multiplier *multiply;
    bool is_integer; /* then K is at most CUBE_EXACT_DEPTH */
    struct aicpu_factor a;
    struct aicpu_factor b;
    int32_t shape[3];
};

/* `sums` has M rows of N, packed. */
void cube_multiply(struct core *core, const struct cube_product *product, union cube_sum *sums,
                   bool adds);

/* Converts sums to their type, and stores them by DMA. */
void cube_store(struct core *core, const struct aicpu_span *span, char *at,
                const union cube_sum *sums, size_t count, enum aicpu_element element,
                enum aicpu_atomic mode);

#endif
