#include "shape.h"

#ifdef FOR_HOSTS
#error "a host's flag has reached a kernel"
#endif
static_assert(ONE + TWO + THREE == 6, "the helper commands");

#define FILL(type)                                                                                 \
    extern "C" __global__ __aicore__ void fill_##type(__gm__ type *out, type value, COUNT_TYPE n)  \
    {                                                                                              \
        for (COUNT_TYPE i = 0; i < n; i++)                                                         \
            out[i] = value * FACTOR;                                                               \
    }
FILL(float)
#if __CCE_AICORE__ >= 220 /* so the host's pass does not see it */
FILL(int64_t)
#endif

namespace geometry
{
enum class Side : uint8_t {
    one = 1,
    both = 2
};

#ifdef __DAV_C220_VEC__
__global__ __aicore__ void area(__gm__ int64_t *out, Shape shape, Side sides, bool negate)
{
    *out = (negate ? -1 : 1) * (int64_t)(shape.rows * shape.columns * shape.weight) * (int)sides;
}
#endif
} // namespace geometry

/* It has the signature of the kernel in scratch.cpp, and its workspace must stay in place. */
__global__ __aicore__ void unmoved(__gm__ int64_t *out, __gm__ uint8_t *workspace,
                                   __gm__ uint8_t *tiling)
{
    *out = workspace - tiling;
}

template <class T>
__global__ __aicore__ void generic(__gm__ T *)
{
}
