#include "aicore/lib/maths/loops.h"

#include "aicore/lib/maths/lanes.h"

#define UNUSED __attribute__((unused))

#define __AICORE_MATHS(call, form, sizes, traits, types, lane)                                     \
    static void loop_of_##call(float *to, const float *from_a, const float *from_b,                \
                               UNUSED float scalar, size_t count)                                  \
    {                                                                                              \
        for (size_t i = 0; i < count; i += SIMD_LANES) {                                           \
            UNUSED const vfloat a = load_float(from_a + i), b = load_float(from_b + i);            \
            store_float(to + i, lane);                                                             \
        }                                                                                          \
    }
#include <aicpu/aicore/lib/maths.def>

const struct maths_loops VARIANT(maths_loops) = { {
#define __AICORE_MATHS(call, ...) loop_of_##call,
#include <aicpu/aicore/lib/maths.def>
} };
