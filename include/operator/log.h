/* log.h: an operator's messages, and the checks that print one and return. */
#ifndef AICPU_OPERATOR_KERNEL_LOG_H
#define AICPU_OPERATOR_KERNEL_LOG_H
#pragma GCC system_header

#include <sys/syscall.h>
#include <unistd.h>

#include "aicpu_operator_log.h"

#define KERNEL_LOG_DEBUG(...) AICPU_OP_LOG(AICPU_OP_DEBUG, __VA_ARGS__)
#define KERNEL_LOG_INFO(...) AICPU_OP_LOG(AICPU_OP_INFO, __VA_ARGS__)
#define KERNEL_LOG_EVENT(...) AICPU_OP_LOG(AICPU_OP_INFO, __VA_ARGS__)
#define KERNEL_LOG_WARN(...) AICPU_OP_LOG(AICPU_OP_WARNING, __VA_ARGS__)
#define KERNEL_LOG_ERROR(...) AICPU_OP_LOG(AICPU_OP_ERROR, __VA_ARGS__)

/* Operators often leave out the semicolon after these, so each is a complete statement. */

#define KERNEL_CHECK_FALSE(condition, code, ...)                                                   \
    if (!(condition)) {                                                                            \
        KERNEL_LOG_ERROR(__VA_ARGS__);                                                             \
        return code;                                                                               \
    }

#define KERNEL_CHECK_FALSE_VOID(condition, ...) KERNEL_CHECK_FALSE(condition, , __VA_ARGS__)
#define KERNEL_CHECK_NULLPTR(pointer, code, ...)                                                   \
    KERNEL_CHECK_FALSE((pointer) != nullptr, code, __VA_ARGS__)
#define KERNEL_CHECK_NULLPTR_VOID(pointer, ...) KERNEL_CHECK_NULLPTR(pointer, , __VA_ARGS__)

#define KERNEL_HANDLE_ERROR(status, ...)                                                           \
    {                                                                                              \
        const uint32_t aicpu_handled_status = (status);                                            \
        KERNEL_CHECK_FALSE(aicpu_handled_status == 0, aicpu_handled_status, __VA_ARGS__)           \
    }

#endif
