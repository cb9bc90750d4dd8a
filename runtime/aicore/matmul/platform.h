/* platform.h: the chip for which the host plans its tilings. */
#ifndef AICPU_AICORE_MATMUL_PLATFORM_H
#define AICPU_AICORE_MATMUL_PLATFORM_H

/* Every chip that AICPU_SOC can name has this architecture. */
#define PLATFORM_ARCH 2201

#endif
