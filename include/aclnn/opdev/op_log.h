/* op_log.h: a wrapper's messages, and the checks that print one and return. */
#ifndef AICPU_OPDEV_OP_LOG_H
#define AICPU_OPDEV_OP_LOG_H
#pragma GCC system_header

#include "aclnn/aicpu_nn_abi.h"
#include "operator/aicpu_operator_log.h"

#define OP_LOGD(...) AICPU_OP_LOG(AICPU_OP_DEBUG, __VA_ARGS__)
#define OP_LOGI(...) AICPU_OP_LOG(AICPU_OP_INFO, __VA_ARGS__)
#define OP_LOGW(...) AICPU_OP_LOG(AICPU_OP_WARNING, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT(code, ...) AICPU_OP_LOG(AICPU_OP_ERROR, __VA_ARGS__)

/* Its message also goes to aclGetRecentErrMsg. */
#define OP_LOGE(code, ...)                                                                         \
    (::aicpu::op_detail::Message<int>{ aicpu_abi_nn_error, static_cast<int>(code), __FILE__,       \
                                       __LINE__ }(__VA_ARGS__))

/* In all three, the condition is what must hold. */

#define OP_CHECK(condition, log, action)                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            log;                                                                                   \
            action;                                                                                \
        }                                                                                          \
    } while (0)

#define CHECK_COND(condition, code, ...)                                                           \
    OP_CHECK(condition, OP_LOGE(code, __VA_ARGS__), return code)

#define CHECK_RET(condition, result)                                                               \
    OP_CHECK(condition, AICPU_OP_LOG(AICPU_OP_ERROR, "%s is false", #condition), return result)

#endif
