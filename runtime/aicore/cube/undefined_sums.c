#include "aicore/cube/undefined_sums.h"

#include <string.h>

#include "aicore/undefined/operand.h"

/* A or B. Each row of its layout goes along k. */
struct factor {
    const struct footprint *operand;
    struct fractal_layout layout;
    bool is_plain; /* it has one row, which is an array */
};

static size_t offset_in(const struct factor *factor, size_t row, size_t k)
{
    return factor->is_plain ? k * factor->layout.bits / 8 : layout_offset(&factor->layout, row, k);
}

/* Kernels pad k with zeros in only one of the two factors, which cancels the other's padding. */
static bool is_all_zeros_at(const struct factor *factor, size_t k)
{
    static const char zeros[sizeof(float)];
    for (size_t row = 0; row < factor->layout.rows; row++)
        if (k >= factor->layout.columns || memcmp(factor->operand->data + offset_in(factor, row, k),
                                                  zeros, entries_per_element(factor->operand)) != 0)
            return false;
    return true;
}

static aicpu_cause cause_of_row(struct aicore *core, const struct factor *factor, size_t row,
                                const bool *is_cancelled)
{
    const struct footprint *operand = factor->operand;
    const struct fractal_layout *layout = &factor->layout;
    for (size_t first = 0; first < layout->columns; first += layout->c0) {
        const size_t count = min_size(layout->c0, layout->columns - first);
        const struct local_range range = { operand->buffer,
                                           operand->view->address + offset_in(factor, row, first),
                                           divide_up(count * layout->bits, 8) };
        if (local_is_defined(core, range))
            continue;
        aicpu_cause bytes[DATA_BLOCK_BYTES];
        local_load_causes(core, range, bytes);
        for (size_t k = 0; k < count; k++) {
            const aicpu_cause cause =
                common_cause(bytes + k * layout->bits / 8, entries_per_element(operand));
            if (cause && !is_cancelled[first + k])
                return cause;
        }
    }
    return 0;
}

/* Leaves the causes as they are if the factor is defined. */
static void find_rows(struct aicore *core, const struct factor *factor, const struct factor *other,
                      aicpu_cause *causes)
{
    if (operand_is_defined(core, factor->operand))
        return;
    bool is_cancelled[MAX_COLUMNS];
    for (size_t k = 0; k < factor->layout.columns; k++)
        is_cancelled[k] = is_all_zeros_at(other, k);
    for (size_t row = 0; row < factor->layout.rows; row++)
        causes[row] = cause_of_row(core, factor, row, is_cancelled);
}

static void add_bias(struct aicore *core, const struct footprint *bias, aicpu_cause *columns)
{
    if (operand_is_defined(core, bias))
        return;
    const size_t size = entries_per_element(bias);
    const struct causes causes = operand_load(core, bias, SCRATCH_CAUSES);
    for (size_t column = 0; column < bias->run; column++)
        if (!columns[column])
            columns[column] = common_cause(causes.entries + column * size, size);
}

static void mark(struct aicore *core, const struct footprint *c, size_t offset, size_t count,
                 aicpu_cause cause)
{
    if (cause)
        local_fill_causes(
            core,
            (struct local_range){ c->buffer, c->view->address + offset, count * sizeof(float) },
            cause);
}

void undefined_follow_product(struct aicore *core, const struct fractal_product *product,
                              struct product_operands operands)
{
    if (operand_is_defined(core, operands.a) && operand_is_defined(core, operands.b) &&
        operand_is_defined(core, operands.bias))
        return;
    const struct factor a = { operands.a, product->a_layout, product->is_gemv };
    const struct factor b = { operands.b, product->b_layout, false };
    aicpu_cause rows[MAX_COLUMNS] = { 0 };
    aicpu_cause columns[MAX_COLUMNS] = { 0 };
    /* A sparse B leaves out half of A, so neither factor is followed. */
    if (!product->indices) {
        find_rows(core, &a, &b, rows);
        find_rows(core, &b, &a, columns);
    }
    add_bias(core, operands.bias, columns);

    const struct fractal_layout *c = &product->c_layout;
    for (size_t first = 0; first < c->columns; first += FRACTAL_ROWS) {
        const size_t count = min_size(FRACTAL_ROWS, c->columns - first);
        const bool has_columns = any_cause(columns + first, count);
        for (size_t row = 0; row < c->rows; row++) {
            const size_t offset = layout_offset(c, row, first);
            mark(core, operands.c, offset, count, rows[row]);
            for (size_t i = 0; has_columns && !rows[row] && i < count; i++)
                mark(core, operands.c, offset + i * sizeof(float), 1, columns[first + i]);
        }
    }
}
