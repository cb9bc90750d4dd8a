/* platform.c: what PlatformAscendC tells the host about the chip. */
#include <aicpu/aicore/matmul_abi.h>

#include "aicore/memory/buffers.h"

/* The vendor's own calls keep this much of UB on dav-3510. */
#define RESERVED_UB_ON_3510 ((size_t)8 << 10)

/* For a launch too, a limit of 0 is no limit. */
static uint32_t usable_cores(enum aicpu_core_kind kind, int on_chip)
{
    const uint32_t limit = aicore_services->thread_core_limit(kind);
    return limit ? limit : (uint32_t)on_chip;
}

uint32_t aicpu_abi_core_platform_arch(void)
{
    return (uint32_t)aicore_services->chip()->arch;
}

struct aicore_platform aicpu_abi_core_platform(void)
{
    const struct aicpu_chip *chip = aicore_services->chip();
    const unsigned arch = (unsigned)chip->arch;
    return (struct aicore_platform){
        .cube_cores = usable_cores(AICPU_CUBE_CORE, chip->cube_cores),
        .vector_cores = usable_cores(AICPU_VECTOR_CORE, chip->vector_cores),
        .sizes = {
            buffer_capacity(arch, BUFFER_L0A),
            buffer_capacity(arch, BUFFER_L0B),
            buffer_capacity(arch, BUFFER_L0C),
            buffer_capacity(arch, BUFFER_L1),
            chip->l2_cache,
            buffer_capacity(arch, BUFFER_UB) - (arch == 3510 ? RESERVED_UB_ON_3510 : 0),
            chip->memory,
            buffer_capacity(arch, BUFFER_FB),
            buffer_capacity(arch, BUFFER_BT),
        },
    };
}
