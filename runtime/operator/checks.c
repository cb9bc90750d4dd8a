/* checks.c: NormalCheck and NormalMathCheck, with which operators begin. */
#include <inttypes.h>

#include "operator/message.h"
#include "operator/node.h"

/* kDynamicInput and kDynamicOutput, as they arrive in an unsigned parameter. */
#define ANY_INPUTS ((uint32_t)-1)
#define ANY_OUTPUTS ((uint32_t)-2)

static const char *const nouns[] = { [AICPU_OP_INPUT] = "input", [AICPU_OP_OUTPUT] = "output" };

static bool has_count(const struct aicpu_op_node *context, enum aicpu_op_side side, uint32_t wanted,
                      bool allows_more)
{
    const uint32_t count = context->sides[side].count;
    if (count == wanted || (allows_more && count > wanted))
        return true;
    op_log_error("%s needs %" PRIu32 " %s%s, but has %" PRIu32, aicpu_abi_op_node_type(context),
                 wanted, nouns[side], wanted == 1 ? "" : "s", count);
    return false;
}

static bool has_data(const struct aicpu_op_node *context, enum aicpu_op_side side, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct aicpu_op_tensor *tensor = context->sides[side].tensors[i];
        if (!tensor->data && !aicpu_abi_op_tensor_is_empty(tensor)) {
            op_log_error("%s %" PRIu32 " of %s has no data", nouns[side], i,
                         aicpu_abi_op_node_type(context));
            return false;
        }
    }
    return true;
}

uint32_t aicpu_abi_op_check_tensors(const struct aicpu_op_node *context, uint32_t inputs,
                                    uint32_t outputs)
{
    if (inputs != ANY_INPUTS && !(has_count(context, AICPU_OP_INPUT, inputs, true) &&
                                  has_data(context, AICPU_OP_INPUT, inputs)))
        return OP_PARAM_INVALID;
    if (outputs != ANY_OUTPUTS && !(has_count(context, AICPU_OP_OUTPUT, outputs, false) &&
                                    has_data(context, AICPU_OP_OUTPUT, outputs)))
        return OP_PARAM_INVALID;
    return OP_OK;
}

uint32_t aicpu_abi_op_check_math(const struct aicpu_op_node *context)
{
    if (!has_count(context, AICPU_OP_INPUT, 2, false) ||
        !has_count(context, AICPU_OP_OUTPUT, 1, false))
        return OP_PARAM_INVALID;
    struct aicpu_op_tensor *const *inputs = context->sides[AICPU_OP_INPUT].tensors;
    if (inputs[0]->type == inputs[1]->type)
        return OP_OK;
    op_log_error("the two inputs of %s must have one type, but have %d and %d",
                 aicpu_abi_op_node_type(context), inputs[0]->type, inputs[1]->type);
    return OP_PARAM_INVALID;
}
