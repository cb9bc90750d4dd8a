/* cust_cpu_utils.h: the log macros that take the kernel's context first. */
#ifndef AICPU_OPERATOR_CUST_CPU_UTILS_H
#define AICPU_OPERATOR_CUST_CPU_UTILS_H
#pragma GCC system_header

#include "aicpu_operator_log.h"
#include "cpu_context.h"

#define AICPU_CUST_LOG(context, level, ...) ((void)(context), AICPU_OP_LOG(level, __VA_ARGS__))

#define CUST_KERNEL_LOG_DEBUG(context, ...) AICPU_CUST_LOG(context, AICPU_OP_DEBUG, __VA_ARGS__)
#define CUST_KERNEL_LOG_INFO(context, ...) AICPU_CUST_LOG(context, AICPU_OP_INFO, __VA_ARGS__)
#define CUST_KERNEL_LOG_WARNING(context, ...) AICPU_CUST_LOG(context, AICPU_OP_WARNING, __VA_ARGS__)
#define CUST_KERNEL_LOG_ERROR(context, ...) AICPU_CUST_LOG(context, AICPU_OP_ERROR, __VA_ARGS__)

#endif
