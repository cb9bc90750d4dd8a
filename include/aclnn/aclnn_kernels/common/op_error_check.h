/* op_error_check.h: the checks of a wrapper's arguments. Each is named after the mistake, reports
 * it, and then runs `action`, which is usually a return. */
#ifndef AICPU_ACLNN_KERNELS_OP_ERROR_CHECK_H
#define AICPU_ACLNN_KERNELS_OP_ERROR_CHECK_H
#pragma GCC system_header

#include "aclnn/opdev/data_type_utils.h"
#include "aclnn/opdev/op_executor.h"
#include "aclnn/opdev/shape_utils.h"

/* A complete statement, so that the semicolon after a check may be left out. */
#define AICPU_REFUSE_IF(mistake, action, code, ...)                                                \
    if (mistake) {                                                                                 \
        OP_LOGE(code, __VA_ARGS__);                                                                \
        action;                                                                                    \
    }

#define AICPU_INVALID_IF(mistake, action, ...)                                                     \
    AICPU_REFUSE_IF(mistake, action, ACLNN_ERR_PARAM_INVALID, __VA_ARGS__)
#define AICPU_TEXT_OF(value) ::op::ToString(value).GetString()
#define AICPU_RANK_OF(tensor) (tensor)->GetViewShape().GetDimNum()

#define OP_CHECK_NULL(pointer, action)                                                             \
    AICPU_REFUSE_IF((pointer) == nullptr, action, ACLNN_ERR_PARAM_NULLPTR, "%s is null", #pointer)

#define OP_CHECK_COMM_INPUT(size, executor)                                                        \
    AICPU_REFUSE_IF(!(size) || !(executor), return ACLNN_ERR_PARAM_NULLPTR,                        \
                    ACLNN_ERR_PARAM_NULLPTR, "%s or %s is null", #size, #executor)

#define OP_CHECK_DTYPE_NOT_SUPPORT(tensor, types, action)                                          \
    AICPU_INVALID_IF(!::op::CheckType((tensor)->GetDataType(), types), action,                     \
                     "%s has the type %s, which is not among %s", #tensor,                         \
                     AICPU_TEXT_OF((tensor)->GetDataType()), AICPU_TEXT_OF(types))

#define OP_CHECK_DTYPE_NOT_MATCH(tensor, type, action)                                             \
    AICPU_INVALID_IF((tensor)->GetDataType() != (type), action, "%s has the type %s, and not %s",  \
                     #tensor, AICPU_TEXT_OF((tensor)->GetDataType()), AICPU_TEXT_OF(type))

#define OP_CHECK_DTYPE_NOT_SAME(tensor, other, action)                                             \
    OP_CHECK_DTYPE_NOT_MATCH(tensor, (other)->GetDataType(), action)

#define OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, shape, action)                         \
    AICPU_INVALID_IF((tensor)->GetViewShape() != (shape), action,                                  \
                     "%s has the shape %s, and not %s", #tensor,                                   \
                     AICPU_TEXT_OF((tensor)->GetViewShape()), AICPU_TEXT_OF(shape))

#define OP_CHECK_SHAPE_NOT_EQUAL(tensor, other, action)                                            \
    OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, (other)->GetViewShape(), action)

#define OP_CHECK_BROADCAST_AND_INFER_SHAPE(tensor, other, result, action)                          \
    AICPU_INVALID_IF(                                                                              \
        !::op::BroadcastInferShape((tensor)->GetViewShape(), (other)->GetViewShape(), result),     \
        action, "the shapes of %s and %s do not broadcast", #tensor, #other)

#define OP_CHECK_BROADCAST_WITH_SHAPE(tensor, shape, action)                                       \
    AICPU_INVALID_IF(!::op::CheckBroadcastShape((tensor)->GetViewShape(), shape), action,          \
                     "the shape of %s does not broadcast with %s", #tensor, AICPU_TEXT_OF(shape))

#define OP_CHECK_BROADCAST(tensor, other, action)                                                  \
    OP_CHECK_BROADCAST_WITH_SHAPE(tensor, (other)->GetViewShape(), action)

#define AICPU_CHECK_RANK(tensor, relation, rank, words, action)                                    \
    AICPU_INVALID_IF(AICPU_RANK_OF(tensor) relation static_cast<size_t>(rank), action,             \
                     "%s has %zu dimensions, but needs %s %zu", #tensor, AICPU_RANK_OF(tensor),    \
                     words, rank)

#define OP_CHECK_WRONG_DIMENSION(tensor, rank, action)                                             \
    AICPU_CHECK_RANK(tensor, !=, rank, "exactly", action)
#define OP_CHECK_MAX_DIM(tensor, rank, action) AICPU_CHECK_RANK(tensor, >, rank, "at most", action)
#define OP_CHECK_MIN_DIM(tensor, rank, action) AICPU_CHECK_RANK(tensor, <, rank, "at least", action)

#define OP_CHECK_INFERSHAPE(mistake, action, ...)                                                  \
    AICPU_REFUSE_IF(mistake, action, ACLNN_ERR_INNER_INFERSHAPE_ERROR, __VA_ARGS__)

#define OP_CHECK_ADD_TO_LAUNCHER_LIST_AICORE(mistake, action, ...)                                 \
    AICPU_REFUSE_IF(mistake, action, ACLNN_ERR_INNER_STATIC_WORKSPACE_INVALID, __VA_ARGS__)

#endif
