/* mmad.c: Mmad, and Fixpipe, which brings its results out. L0C is NZ with 16 columns to a block. */
#include <string.h>

#include "aicore/cube/product.h"

#define MAX_SIDE 4095

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Both operands have K along their blocks. */
static size_t index_in(const struct core *core, bool is_right, size_t line, size_t depth,
                       const struct aicpu_mmad_params *params, enum aicpu_element element)
{
    const size_t c0 = cube_c0(element);
    if (is_right)
        return cube_zn(depth, line, params->n, c0);
    const bool pads = params->kDirectionAlign && element == AICPU_E_FLOAT;
    return params->m == 1 ? depth
                          : cube_l0a(core, line, depth, params->m,
                                     pads ? core_round_up(params->k, CUBE_ROWS) : params->k, c0);
}

static struct aicpu_factor unpack(struct core *core, const struct aicpu_mmad_call *call,
                                  const struct aicpu_mmad_params *params, bool is_right,
                                  size_t first, size_t depth)
{
    const size_t lines = is_right ? params->n : params->m;
    const size_t c0 = cube_c0(call->element);
    const size_t end =
        index_in(core, is_right, lines - 1, params->k - 1U, params, call->element) + 1;
    const char *data = cube_need(core, is_right ? call->b : call->a, is_right ? CORE_L0B : CORE_L0A,
                                 is_right ? "B" : "A", element_bytes(call->element, end));
    float *floats = memory_scratch(core, is_right ? CORE_SCRATCH_B : CORE_SCRATCH_A, lines * depth);
    for (size_t line = 0; line < lines; line++)
        for (size_t at = 0; at < depth; at += c0)
            element_widen(
                floats + line * depth + at,
                data + element_bytes(call->element, index_in(core, is_right, line, first + at,
                                                             params, call->element)),
                call->element, least(c0, depth - at));
    return (struct aicpu_factor){ floats, (int32_t)depth, is_right };
}

static const union cube_sum *find_bias(struct core *core, const struct aicpu_mmad_call *call,
                                       const struct aicpu_mmad_params *params)
{
    if (!call->bias && (params->isBias || params->cmatrixInitVal || !params->cmatrixSource))
        return NULL;
    const struct aicpu_span table = { memory_base(core, CORE_BT), AICPU_UNLIMITED, AICPU_C2 };
    return (const void *)cube_need(core, call->bias ? call->bias : &table, CORE_BT, "the bias",
                                   params->n * sizeof(union cube_sum));
}

void aicpu_abi_core_mmad(const struct aicpu_mmad_call *call, const struct aicpu_mmad_params *params)
{
    struct core *core = CORE_ENTER("Mmad");
    const size_t m = params->m;
    const size_t n = params->n;
    CORE_NEED(m <= MAX_SIDE && n <= MAX_SIDE && params->k <= MAX_SIDE, "m, n and k are at most %d",
              MAX_SIDE);
    CORE_NEED(params->unitFlag != 1 && params->unitFlag <= 3, "unitFlag is 0, 2 or 3");
    if (!m || !n || !params->k || !core_has_unit(core, CORE_CUBE))
        return;
    union cube_sum *c = (void *)cube_need(core, call->c, CORE_L0C, "C",
                                          (cube_nz(m - 1, n - 1, m, CUBE_ROWS) + 1) * sizeof *c);
    CORE_NEED((uintptr_t)c % (2 * CUBE_FRACTAL) == 0,
              "C is misaligned: it must be at a multiple of 1024");
    const union cube_sum *bias = find_bias(core, call, params);
    const bool keeps = !bias && (params->isBias || !params->cmatrixInitVal);

    union cube_sum *sums = memory_scratch(core, CORE_SCRATCH_SUMS, m * n);
    for (size_t i = 0; i < m * n; i++)
        sums[i] = bias    ? bias[i % n]
                  : keeps ? c[cube_nz(i / n, i % n, m, CUBE_ROWS)]
                          : (union cube_sum){ 0 };
    for (size_t first = 0; first < params->k; first += CUBE_EXACT_DEPTH) {
        const size_t depth = least(CUBE_EXACT_DEPTH, params->k - first);
        cube_multiply(core,
                      &(struct cube_product){ call->multiply,
                                              !element_is_real(call->element),
                                              unpack(core, call, params, false, first, depth),
                                              unpack(core, call, params, true, first, depth),
                                              { params->m, params->n, (int32_t)depth } },
                      sums, true);
    }
    for (size_t i = 0; i < m * n; i++)
        c[cube_nz(i / n, i % n, m, CUBE_ROWS)] = sums[i];
}

static void vet_fixpipe(const struct aicpu_fixpipe_call *call)
{
    const enum core_buffer buffer = memory_buffer_of(call->to->position);
    const bool converts = call->to_element != call->from_element;
    CORE_NEED(call->asked == (converts ? call->to_element : AICPU_E_OTHER),
              "quantPre does not lead from %s to %s; a conversion has to be asked for",
              element_name(call->from_element), element_name(call->to_element));
    CORE_NEED(buffer == CORE_GM || (buffer == CORE_L1 && converts),
              "it writes to GM, or with a 16-bit type to L1");
    CORE_NEED(call->to_stride || call->is_nz || call->rows == 1,
              "dstStride is 0, so every row would go to one place");
    CORE_NEED(!call->splits_channels || (call->is_nz && call->to_element == AICPU_E_FLOAT),
              "isChannelSplit is for float in NZ");
}

/* In bytes. */
static size_t offset_out(const struct aicpu_fixpipe_call *call, size_t matrix, size_t row,
                         size_t column)
{
    const size_t width = call->splits_channels ? CUBE_ROWS / 2 : CUBE_ROWS;
    if (!call->is_nz && memory_buffer_of(call->to->position) == CORE_GM)
        return element_bytes(call->to_element,
                             matrix * call->to_matrix_stride + row * call->to_stride + column);
    return column / width * call->to_stride * CORE_BLOCK +
           element_bytes(call->to_element, row * width + column % width);
}

static size_t index_of_sum(const struct aicpu_fixpipe_call *call, size_t matrix, size_t row,
                           size_t column)
{
    return (matrix * call->from_matrix_stride * CUBE_ROWS + column / CUBE_ROWS * call->from_stride +
            row) *
               CUBE_ROWS +
           column % CUBE_ROWS;
}

void aicpu_abi_core_fixpipe(const struct aicpu_fixpipe_call *call)
{
    struct core *core = CORE_ENTER("Fixpipe");
    if (!call->rows || !call->columns || !call->matrices || !core_has_unit(core, CORE_CUBE))
        return;
    vet_fixpipe(call);
    const bool is_global = memory_buffer_of(call->to->position) == CORE_GM;
    const size_t matrices = call->is_nz || !is_global ? 1 : call->matrices;
    const size_t unit = element_bytes(call->to_element, 1);
    const union cube_sum *from = (const void *)cube_need(
        core, call->from, CORE_L0C, "the source",
        (index_of_sum(call, matrices - 1, call->rows - 1, call->columns - 1) + 1) * sizeof *from);
    char *to = memory_need(core, call->to, "the destination",
                           offset_out(call, matrices - 1, call->rows - 1, call->columns - 1) + unit,
                           is_global ? unit : CORE_BLOCK);
    const size_t width = call->splits_channels ? CUBE_ROWS / 2 : CUBE_ROWS;
    for (size_t i = 0; i < matrices * call->rows; i++) {
        for (size_t column = 0; column < call->columns; column += width) {
            const size_t count = least(width, call->columns - column);
            union cube_sum values[CUBE_ROWS];
            memcpy(values, from + index_of_sum(call, i / call->rows, i % call->rows, column),
                   count * sizeof *values);
            if (call->clamps)
                element_combine(AICPU_RELU, call->from_element, values, values, values, count);
            cube_store(core, call->to,
                       to + offset_out(call, i / call->rows, i % call->rows, column), values, count,
                       call->to_element, core->atomic);
        }
    }
}
