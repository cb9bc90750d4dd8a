/* top_k.c: TopK, which sorts each row and keeps its first k elements. */
#include <aicpu/aicore/lib/sorting_abi.h>

#include "aicore/lib/shapes/matrix.h"
#include "aicore/lib/shapes/rank.h"
#include "aicore/rearrange/records.h"

#define MAX_PITCH 4096

static void check_shape(const struct aicore_top_k_call *call)
{
    AICORE_REQUIRE(call->rows > 0, "outter is %" PRId32 ", and must be positive", call->rows);
    AICORE_REQUIRE(call->k >= 1 && call->k <= call->columns && call->columns <= call->pitch,
                   "k is %" PRId32 ", n is %" PRId32 " and inner is %" PRId32
                   ", but the rule is 1 <= k <= n <= inner",
                   call->k, call->columns, call->pitch);
    AICORE_REQUIRE(call->is_small ? call->pitch == SORTED_RUN : call->pitch % SORTED_RUN == 0,
                   "inner is %" PRId32 ", and must be %s", call->pitch,
                   call->is_small ? "32 with TOPK_NSMALL" : "a multiple of 32");
    require_sane_size((double)call->rows * call->pitch);
    if (call->pitch > MAX_PITCH)
        aicore_warn(RISK_WRONG_RESULT, "inner is %" PRId32 "; make it at most %d", call->pitch,
                    MAX_PITCH);
}

static struct footprint result_rows(const struct aicore_top_k_call *call, const char *role,
                                    const struct aicore_tensor_view *view, size_t bits)
{
    const size_t k = (size_t)call->k, per_block = 8 * DATA_BLOCK_BYTES / bits;
    struct footprint result =
        matrix_footprint(role, view, ACCESS_WRITE, bits,
                         (struct matrix_shape){ (size_t)call->rows, k,
                                                call->is_small ? k : round_up(k, per_block) });
    result.group = k;
    return result;
}

/* It is empty if the call has no such tensor. */
static struct footprint source_rows(const struct aicore_top_k_call *call, const char *role,
                                    const struct aicore_tensor_view *view, size_t bits,
                                    int32_t pitch)
{
    const size_t columns = view ? (size_t)call->columns : 0;
    struct footprint source =
        matrix_footprint(role, view, ACCESS_READ, bits,
                         (struct matrix_shape){ (size_t)call->rows, columns, (size_t)pitch });
    source.group = columns;
    return source;
}

static char *row_of(const struct footprint *matrix, int32_t row)
{
    return matrix->data + row * matrix->loops[0].stride;
}

/* The operands of two instructions: one for the values, and one for the indices. */
enum {
    TO,
    FROM,
    TO_INDICES,
    FROM_AGAIN,
    FROM_INDICES,
    FINISHED,
    SCRATCH,
    OPERAND_COUNT
};

static void choose_in_row(struct aicore *core, const struct aicore_top_k_call *call,
                          const struct footprint *operands, int32_t row)
{
    const char *from = row_of(&operands[FROM], row);
    const uint32_t *places = rank_values(core, from, call->dtype, (size_t)call->columns,
                                         call->takes_largest ? DOWNWARDS : UPWARDS_AFTER_NAN);
    const int32_t *given =
        call->from_indices ? (const int32_t *)row_of(&operands[FROM_INDICES], row) : NULL;
    const bool is_finished = call->finished && operands[FINISHED].data[row];
    int32_t *indices = (int32_t *)row_of(&operands[TO_INDICES], row);
    for (size_t i = 0; i < (size_t)call->k; i++) {
        const uint32_t place = places[i];
        element_copy(row_of(&operands[TO], row), i, from, place, call->dtype);
        indices[i] = is_finished ? call->columns : given ? given[place] : (int32_t)place;
    }
}

void aicpu_abi_core_top_k(const struct aicore_top_k_call *call)
{
    struct aicore *core = AICORE_ENTER("TopK");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !call->rows)
        return;
    check_shape(call);
    const size_t bits = dtype_bits(call->dtype);
    const struct footprint from = source_rows(call, "the source", call->from, bits, call->pitch);
    struct footprint operands[OPERAND_COUNT] = {
        [TO] = result_rows(call, "dstValueLocal", call->to, bits),
        [FROM] = from,
        [TO_INDICES] = result_rows(call, "dstIndexLocal", call->to_indices, 32),
        [FROM_AGAIN] = from,
        [FROM_INDICES] = source_rows(call, "srcIndexLocal", call->from_indices, 32,
                                     call->is_small ? call->pitch : 0),
        [FINISHED] = array_footprint("finishLocal", call->finished, ACCESS_READ, 8,
                                     call->finished ? (size_t)call->rows : 0),
        [SCRATCH] =
            scratch_footprint(core, &call->scratch, (size_t)call->pitch * sizeof(struct record)),
    };
    warn_if_overlapping(RISK_WRONG_RESULT, &operands[TO], &from);
    warn_if_overlapping(RISK_WRONG_RESULT, &operands[TO_INDICES], &from);
    warn_if_overlapping(RISK_WRONG_RESULT, &operands[TO], &operands[SCRATCH]);
    if (operands_overlap(&operands[TO], &operands[SCRATCH]))
        operands[SCRATCH].run = 0;
    const struct instruction values = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, .operands = operands,
                                        TO_INDICES };
    const struct instruction indices = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                         .operands = operands + TO_INDICES,
                                         OPERAND_COUNT - TO_INDICES };
    scratch_issue(core, &values);
    scratch_issue(core, &indices);
    for (int32_t row = 0; row < call->rows; row++)
        choose_in_row(core, call, operands, row);
    scratch_spoil(&indices);
}
