/* maths_config.h: the configs with which dav-3510 chooses an algorithm for Sin, Tanh and their kin.
 * aicpu gives the same result for each. Host code includes this too, so it is plain C++. */
#ifndef AICPU_ASCEND_C_LIB_MATHS_CONFIG_H
#define AICPU_ASCEND_C_LIB_MATHS_CONFIG_H

#include <cstdint>

#define __AICORE_MATHS_CONFIG(call, first, second)                                                 \
    enum class call##Algo{ first, second };                                                        \
    struct call##Config {                                                                          \
        call##Algo algo = call##Algo::first;                                                       \
    };

namespace AscendC
{

__AICORE_MATHS_CONFIG(Atan, TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION)
__AICORE_MATHS_CONFIG(Cos, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
__AICORE_MATHS_CONFIG(Erf, PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION)
__AICORE_MATHS_CONFIG(Power, INTRINSIC, DOUBLE_FLOAT_TECH)
__AICORE_MATHS_CONFIG(Sin, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
__AICORE_MATHS_CONFIG(Tanh, INTRINSIC, SUBSECTION_COMPENSATION)

constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;

enum class FmodAlgo {
    NORMAL,
    ITERATION_COMPENSATION
};

struct FmodConfig {
    FmodAlgo algo = FmodAlgo::NORMAL;
    uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};

constexpr AtanConfig defaultAtanConfig = {};
constexpr CosConfig defaultCosConfig = {};
constexpr ErfConfig defaultErfConfig = {};
constexpr PowerConfig defaultPowerConfig = {};
constexpr SinConfig defaultSinConfig = {};
constexpr FmodConfig DEFAULT_FMOD_CONFIG = {};
constexpr TanhConfig DEFAULT_TANH_CONFIG = {};

} // namespace AscendC

#endif
