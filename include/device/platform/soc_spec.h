/* soc_spec.h: the architectures of AI Cores, as host code names them. */
#ifndef AICPU_SOC_SPEC_H
#define AICPU_SOC_SPEC_H

#include <stdint.h>

/* Each value is that architecture's __NPU_ARCH__. */
enum class NpuArch : uint32_t {
    DAV_1001 = 1001,
    DAV_2002 = 2002,
    DAV_2201 = 2201,
    DAV_3002 = 3002,
    DAV_3510 = 3510,
    DAV_5102 = 5102,
    DAV_RESV = 0xFFFF
};

#endif
