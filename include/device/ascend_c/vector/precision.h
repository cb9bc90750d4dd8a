/* precision.h: the configs with which dav-3510 chooses an algorithm for Div, Exp and their kin.
 * aicpu is as precise for all of them. They differ only in whether they keep subnormal numbers. */
#ifndef AICPU_ASCEND_C_VECTOR_PRECISION_H
#define AICPU_ASCEND_C_VECTOR_PRECISION_H

/* `keeping` has a bit for each algorithm that keeps subnormal numbers. */
#define __AICORE_CONFIG(call, operation, keeping, ...)                                             \
    enum class call##Algo{ INTRINSIC, __VA_ARGS__ };                                               \
    struct call##Config {                                                                          \
        call##Algo algo = call##Algo::INTRINSIC;                                                   \
        constexpr bool __keeps_subnormals() const { return (keeping) >> int(algo) & 1; }           \
    };                                                                                             \
    constexpr call##Config DEFAULT_##operation##_CONFIG = {};

namespace AscendC
{

// clang-format off
__AICORE_CONFIG(Exp, EXP, 0b100, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
__AICORE_CONFIG(Ln, LN, 0b100, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
__AICORE_CONFIG(Reciprocal, RECIPROCAL, 0b100, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
__AICORE_CONFIG(Sqrt, SQRT, 0b11010, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE,
                PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE)
__AICORE_CONFIG(Rsqrt, RSQRT, 0b11010, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE,
                PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE)
__AICORE_CONFIG(Div, DIV, 0b110000, DIFF_COMPENSATION, PRECISION_1ULP_FTZ_TRUE,
                PRECISION_0ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE)
// clang-format on

} // namespace AscendC

#endif
