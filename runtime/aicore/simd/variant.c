#include "aicore/simd/variant.h"

enum aicore_simd_variant simd_variant;

/* The features are those that local.mk turns on for each variant. Every CPU with AVX2 and FMA also
 * has F16C. */
static enum aicore_simd_variant best_variant(void)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        return AICORE_SIMD_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return AICORE_SIMD_AVX2;
#endif
    return AICORE_SIMD_BASE;
}

__attribute__((constructor)) static void choose_variant(void)
{
    simd_variant = best_variant();
}

bool aicpu_abi_core_use_simd(enum aicore_simd_variant variant)
{
    if (variant > best_variant())
        return false;
    simd_variant = variant;
    return true;
}
