/* platform.c: what PlatformAscendC tells the host about the chip, and the system workspace. */
#include "aicore/matmul/platform.h"

#include <aicpu/aicore/matmul_abi.h>

#include "aicore/cube/fractal.h"

struct aicore_platform aicpu_abi_core_platform(void)
{
    const struct aicpu_chip *chip = aicore_services->chip();
    return (struct aicore_platform){
        .cube_cores = (uint32_t)chip->cube_cores,
        .vector_cores = (uint32_t)chip->vector_cores,
        .sizes = {
            buffer_capacity(PLATFORM_ARCH, BUFFER_L0A),
            buffer_capacity(PLATFORM_ARCH, BUFFER_L0B),
            buffer_capacity(PLATFORM_ARCH, BUFFER_L0C),
            buffer_capacity(PLATFORM_ARCH, BUFFER_L1),
            chip->l2_cache,
            buffer_capacity(PLATFORM_ARCH, BUFFER_UB),
            chip->memory,
            buffer_capacity(PLATFORM_ARCH, BUFFER_FB),
            buffer_capacity(PLATFORM_ARCH, BUFFER_BT),
        },
    };
}

/* Kernels pass this to REGIST_MATMUL_OBJ. Our Matmul has no use for it. */
uint8_t *aicpu_abi_core_system_workspace(void)
{
    static _Alignas(FRACTAL_BYTES) uint8_t workspace[AICORE_SYSTEM_WORKSPACE_SIZE];
    return workspace;
}
