/* variant.h: chooses among the builds of the inner loops, so that one library suits every CPU.
 *
 * Each file that local.mk lists in AICORE_LOOP_SOURCES is compiled once for each variant. It
 * exports one table of its loops, under a name that has the variant in it:
 *
 *     DECLARE_VARIANTS(struct cast_loops, cast_loops);          in a header
 *     const struct cast_loops VARIANT(cast_loops) = { ... };    in the file; see simd.h
 *     CHOSEN_VARIANT(cast_loops)->to_half(to, from, count);     in any caller
 */
#ifndef AICPU_AICORE_SIMD_VARIANT_H
#define AICPU_AICORE_SIMD_VARIANT_H

#include <aicpu/aicore/vector_abi.h>

/* The best one that this CPU runs, unless a test has asked for another. */
extern __attribute__((visibility("hidden"))) enum aicore_simd_variant simd_variant;

#define DECLARE_VARIANTS(type, name)                                                               \
    extern __attribute__((visibility("hidden"))) const type name##_base, name##_avx2, name##_avx512

#ifdef __x86_64__
#define CHOSEN_VARIANT(name)                                                                       \
    (simd_variant == AICORE_SIMD_AVX512 ? &name##_avx512                                           \
     : simd_variant == AICORE_SIMD_AVX2 ? &name##_avx2                                             \
                                        : &name##_base)
#else
#define CHOSEN_VARIANT(name) (&name##_base)
#endif

#endif
