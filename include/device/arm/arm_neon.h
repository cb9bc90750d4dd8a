/* arm_neon.h: the NEON intrinsics for device code on x86-64. The library SIMDe implements them. */
#ifndef AICPU_ARM_NEON_H
#define AICPU_ARM_NEON_H
#pragma GCC system_header

#if !__has_include(<simde/arm/neon.h>)
#error "on x86-64, arm_neon.h needs the library SIMDe; install it (Debian: libsimde-dev)"
/* This ends the compile, before an error for each intrinsic buries the one above. */
#include <simde/arm/neon.h>
#else

/* A user may define these to reach code for ARM, but SIMDe must see the real machine. */
#pragma push_macro("__aarch64__")
#pragma push_macro("__ARM_NEON")
#pragma push_macro("__ARM_NEON__")
#undef __aarch64__
#undef __ARM_NEON
#undef __ARM_NEON__

/* Only ARM's names get aliases, so a file may also include the x86 intrinsics. */
#define SIMDE_ARM_NEON_A32V7_ENABLE_NATIVE_ALIASES
#define SIMDE_ARM_NEON_A32V8_ENABLE_NATIVE_ALIASES
#define SIMDE_ARM_NEON_A64V8_ENABLE_NATIVE_ALIASES

/* By default SIMDe's float16_t is a struct, which no number converts to. */
#if !defined(SIMDE_FLOAT16_API) && defined(__clang__)
#define SIMDE_FLOAT16_API SIMDE_FLOAT16_API_FP16
#elif !defined(SIMDE_FLOAT16_API) && defined(__FLT16_MAX__)
#define SIMDE_FLOAT16_API SIMDE_FLOAT16_API_FLOAT16
#include <simde/simde-f16.h>
/* g++ 12 has the type, but no suffix for its literals. */
#undef SIMDE_FLOAT16_C
#define SIMDE_FLOAT16_C(value) ((_Float16)(value))
#endif

#include <simde/arm/neon.h>

#pragma pop_macro("__aarch64__")
#pragma pop_macro("__ARM_NEON")
#pragma pop_macro("__ARM_NEON__")

/* SIMDe 0.7 lacks these, which ordinary floating-point code needs. */
#define __AICPU_NEON_ARITHMETIC(q, suffix, type, square_root)                                      \
    static __inline__ type __aicpu_vdiv##q##suffix(type __a, type __b)                             \
    {                                                                                              \
        return __a / __b;                                                                          \
    }                                                                                              \
    static __inline__ type __aicpu_vsqrt##q##suffix(type __a)                                      \
    {                                                                                              \
        unsigned __i;                                                                              \
        for (__i = 0; __i < sizeof __a / sizeof __a[0]; __i++)                                     \
            __a[__i] = square_root(__a[__i]);                                                      \
        return __a;                                                                                \
    }

#ifndef vdivq_f32
__AICPU_NEON_ARITHMETIC(, _f32, float32x2_t, __builtin_sqrtf)
__AICPU_NEON_ARITHMETIC(q, _f32, float32x4_t, __builtin_sqrtf)
__AICPU_NEON_ARITHMETIC(q, _f64, float64x2_t, __builtin_sqrt)
#define vdiv_f32 __aicpu_vdiv_f32
#define vdivq_f32 __aicpu_vdivq_f32
#define vdivq_f64 __aicpu_vdivq_f64
#define vsqrt_f32 __aicpu_vsqrt_f32
#define vsqrtq_f32 __aicpu_vsqrtq_f32
#define vsqrtq_f64 __aicpu_vsqrtq_f64
#endif

#ifndef vfmsq_f32
#define vfms_f32(a, b, c) vfma_f32(a, vneg_f32(b), c)
#define vfmsq_f32(a, b, c) vfmaq_f32(a, vnegq_f32(b), c)
#define vfmsq_f64(a, b, c) vfmaq_f64(a, vnegq_f64(b), c)
#endif

#ifndef vmlaq_lane_f32
#define vmlaq_lane_f32(a, b, v, lane) vmlaq_n_f32(a, b, vget_lane_f32(v, lane))
#endif
#ifndef vmlaq_laneq_f32
#define vmlaq_laneq_f32(a, b, v, lane) vmlaq_n_f32(a, b, vgetq_lane_f32(v, lane))
#endif
#ifndef vcvtnq_s32_f32
#define vcvtnq_s32_f32(a) vcvtq_s32_f32(vrndnq_f32(a))
#endif

#endif
#endif
