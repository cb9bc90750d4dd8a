/* mmad.c: Mmad and MmadWithSparse, which multiply A in L0A by B in L0B, and put or add the result
 * in L0C. */
#include <aicpu/aicore/cube_abi.h>
#include <string.h>

#include "aicore/cube/epilogue.h"
#include "aicore/cube/panels.h"
#include "aicore/cube/undefined_sums.h"
#include "aicore/cube/unit_flag.h"
#include "aicore/state/warning.h"

#define MAX_SIDE 4095

/* The hardware orders a Mmad before the next only if C has at least this many whole fractals. */
#define LEAST_ORDERED_FRACTALS 10

/* What the products are added to. */
enum start {
    FROM_ZERO,
    FROM_BIAS,
    FROM_C
};

enum {
    C,
    A,
    B,
    BIAS,
    PADDING_BELOW,
    PADDING_BESIDE,
    OPERAND_COUNT
};

static void validate(const struct aicore *core, const struct aicore_mmad_call *call,
                     const struct aicore_mmad_params *params)
{
    AICORE_REQUIRE(params->m <= MAX_SIDE && params->n <= MAX_SIDE && params->k <= MAX_SIDE,
                   "m, n and k are at most %d", MAX_SIDE);
    unit_flag_validate(params->unitFlag);
    AICORE_REQUIRE(!params->disableGemv || core->arch == 3510, "only dav-3510 has disableGemv");
    if (params->kDirectionAlign && (core->arch != 2201 || call->is_sparse))
        aicore_warn(RISK_NONE,
                    "kDirectionAlign is only for a dense Mmad on dav-2201; leave it false");
}

static enum start find_start(const struct aicore_mmad_call *call,
                             const struct aicore_mmad_params *params)
{
    if (call->bias)
        return buffer_of(call->bias->position) == BUFFER_L0C ? FROM_C : FROM_BIAS;
    if (params->isBias)
        return FROM_C;
    return params->cmatrixInitVal ? FROM_ZERO : params->cmatrixSource ? FROM_BIAS : FROM_C;
}

static struct fractal_product lay_out(const struct aicore *core,
                                      const struct aicore_mmad_call *call,
                                      const struct aicore_mmad_params *params)
{
    const size_t k = params->k;
    const bool pads = params->kDirectionAlign && call->dtype == AICORE_DTYPE_FLOAT;
    struct fractal_product product = {
        call->dtype,
        .a_layout = layout_l0a(core, params->m, pads ? round_up(k, FRACTAL_ROWS) : k, call->dtype),
        .b_layout = layout_nz(params->n, call->is_sparse ? round_up(k, 4) / 2 : k, call->dtype),
        .c_layout = layout_l0c(params->m, params->n),
        .is_gemv = params->m == 1 && !params->disableGemv && !call->is_sparse,
    };
    product.a_layout.columns = k;
    return product;
}

/* The cube unit writes whole fractals, so the rest of those at C's edges is lost. */
static void cover_padding(struct footprint *operands, const struct fractal_layout *c)
{
    const size_t rows = -c->rows % FRACTAL_ROWS;
    operands[PADDING_BELOW] = operands[PADDING_BESIDE] =
        (struct footprint){ "C", operands[C].view, ACCESS_WRITE_UNDEFINED, IN(L0C), .bits = 32 };

    struct footprint *below = &operands[PADDING_BELOW];
    below->offset = (int64_t)layout_offset(c, c->rows, 0);
    below->run = rows * FRACTAL_ROWS;
    below->loops[0] =
        (struct footprint_loop){ divide_up(c->columns, FRACTAL_ROWS), (int64_t)c->across };

    struct footprint *beside = &operands[PADDING_BESIDE];
    beside->offset = (int64_t)layout_offset(c, 0, c->columns);
    beside->run = -c->columns % FRACTAL_ROWS;
    beside->loops[0] = (struct footprint_loop){ c->rows, FRACTAL_ROWS * sizeof(union cube_sum) };
}

/* Sets each row of C to the bias, or without one to zero. */
static void initialise(const struct fractal_product *product, const union cube_sum *bias)
{
    const struct fractal_layout *layout = &product->c_layout;
    for (size_t column = 0; column < layout->columns; column += FRACTAL_ROWS) {
        union cube_sum values[FRACTAL_ROWS] = { 0 };
        if (bias)
            memcpy(values, bias + column,
                   min_size(FRACTAL_ROWS, layout->columns - column) * sizeof *values);
        char *strip = product->c + layout_offset(layout, 0, column);
        for (size_t row = 0; row < layout->rows; row++)
            memcpy(strip + row * sizeof values, values, sizeof values);
    }
}

static void saturate(const struct fractal_product *product)
{
    const struct fractal_layout *layout = &product->c_layout;
    for (size_t column = 0; column < layout->columns; column += FRACTAL_ROWS)
        saturate_floats((float *)(product->c + layout_offset(layout, 0, column)),
                        layout->rows * FRACTAL_ROWS);
}

/* Returns false if the call is for another core. Without a tensor, the bias is at the start of the
 * bias table. */
static bool issue(struct aicore *core, const struct aicore_mmad_call *call, uint8_t unit_flag,
                  enum start start, struct fractal_product *product, const union cube_sum **bias)
{
    static const struct aicore_tensor_view table = { 0, AICORE_UNLIMITED,
                                                     .position = AICORE_POSITION_C2 };
    const struct aicore_tensor_view views[] = { with_padding(call->c), with_padding(call->a),
                                                with_padding(call->b),
                                                with_padding(call->bias ? call->bias : &table) };
    const struct fractal_layout *c = &product->c_layout;
    struct footprint operands[OPERAND_COUNT] = {
        { "C", &views[C], start == FROM_C ? ACCESS_UPDATE : ACCESS_WRITE, IN(L0C),
          .alignment = L0C_FRACTAL_BYTES },
        { "A", &views[A], ACCESS_READ, IN(L0A), .bits = (uint16_t)dtype_bits(call->dtype),
          .run = product->a_layout.columns },
        { "B", &views[B], ACCESS_READ, .buffers = IN(L0B) },
        { "the bias", &views[BIAS], ACCESS_READ, IN(BT), .bits = 32,
          .run = start == FROM_BIAS ? c->columns : 0 },
    };
    struct column_mask masks[3];
    footprint_cover_matrix(&operands[C], c, &masks[C]);
    if (!product->is_gemv)
        footprint_cover_matrix(&operands[A], &product->a_layout, &masks[A]);
    footprint_cover_matrix(&operands[B], &product->b_layout, &masks[B]);
    cover_padding(operands, c);

    const size_t fractals = c->rows / FRACTAL_ROWS * (c->columns / FRACTAL_ROWS);
    const struct instruction instruction = { PIPE_M,
                                             UNIT_CUBE,
                                             FLOW_UNKNOWN,
                                             OPERANDS(operands),
                                             .unit_flag = unit_flag,
                                             .is_small_mmad = fractals < LEAST_ORDERED_FRACTALS };
    if (!aicore_issue(core, &instruction))
        return false;
    unit_flags_pass(core, &instruction, operands[C].view->address, c);
    product->a = operands[A].data;
    product->b = operands[B].data;
    product->c = operands[C].data;
    *bias = start == FROM_BIAS ? (const void *)operands[BIAS].data : NULL;
    if (call->is_sparse)
        product->indices = sparse_indices(core) + call->b->address / 4;
    if (aicore_check_hooks())
        undefined_follow_product(
            core, product,
            (struct product_operands){ &operands[C], &operands[A], &operands[B], &operands[BIAS] });
    return true;
}

void aicpu_abi_core_mmad(const struct aicore_mmad_call *call,
                         const struct aicore_mmad_params *params)
{
    struct aicore *core = AICORE_ENTER(call->is_sparse ? "MmadWithSparse" : "Mmad");
    validate(core, call, params);
    if (!params->m || !params->n || !params->k)
        return;
    const enum start start = find_start(call, params);
    struct fractal_product product = lay_out(core, call, params);
    const union cube_sum *bias;
    if (!issue(core, call, params->unitFlag, start, &product, &bias))
        return;
    if (start != FROM_C)
        initialise(&product, bias);
    panels_multiply_add(core, &product);
    if (dtype_is_floating(call->dtype) && !(core->control & CONTROL_KEEPS_INF_NAN))
        saturate(&product);
}
