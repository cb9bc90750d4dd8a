/* status.h: what an operator returns. Some operators define these names themselves, so only the
 * headers that are known to bring this one in may include it. */
#ifndef AICPU_OPERATOR_STATUS_H
#define AICPU_OPERATOR_STATUS_H

#include <cstdint>

namespace aicpu
{

using KernelStatus = uint32_t;

constexpr uint32_t KERNEL_STATUS_OK = 0;
constexpr uint32_t KERNEL_STATUS_PARAM_INVALID = 1;
constexpr uint32_t KERNEL_STATUS_INNER_ERROR = 2;
constexpr uint32_t KERNEL_STATUS_TIMEOUT = 3;
constexpr uint32_t KERNEL_STATUS_PROTOBUF_ERROR = 4;
constexpr uint32_t KERNEL_STATUS_SHARDER_ERROR = 5;
constexpr uint32_t KERNEL_STATUS_END_OF_SEQUENCE = 201;
constexpr uint32_t KERNEL_STATUS_SILENT_FAULT = 501;
constexpr uint32_t KERNEL_STATUS_DETECT_FAULT = 502;
constexpr uint32_t KERNEL_STATUS_DETECT_FAULT_NORAS = 503;
constexpr uint32_t KERNEL_STATUS_DETECT_LOW_BIT_FAULT = 504;
constexpr uint32_t KERNEL_STATUS_DETECT_LOW_BIT_FAULT_NORAS = 505;

} // namespace aicpu

#endif
