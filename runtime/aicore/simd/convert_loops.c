#include "aicore/simd/convert_loops.h"

#include "aicore/simd/simd.h"

/* The last elements pass through a vector on the stack, so that nothing after them is touched. */
#define DEFINE_LOOP(name, store, to_size, load, from_size)                                         \
    static void name(void *to, const void *from, size_t count)                                     \
    {                                                                                              \
        size_t i = 0;                                                                              \
        for (; i + SIMD_LANES <= count; i += SIMD_LANES)                                           \
            store((char *)to + i * (to_size), load((const char *)from + i * (from_size)));         \
        if (i == count)                                                                            \
            return;                                                                                \
        vfloat tail = { 0 };                                                                       \
        memcpy(&tail, (const char *)from + i * (from_size), (count - i) * (from_size));            \
        store(&tail, load(&tail));                                                                 \
        memcpy((char *)to + i * (to_size), &tail, (count - i) * (to_size));                        \
    }

DEFINE_LOOP(from_half, store_float, 4, load_half, 2)
DEFINE_LOOP(from_bfloat16, store_float, 4, load_bfloat16, 2)
DEFINE_LOOP(to_half, store_half, 2, load_float, 4)
DEFINE_LOOP(to_bfloat16, store_bfloat16, 2, load_float, 4)

static void from_int8(void *to, const void *from, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        ((float *)to)[i] = ((const int8_t *)from)[i];
}

const struct convert_loops VARIANT(convert_loops) = { from_half, from_bfloat16, from_int8, to_half,
                                                      to_bfloat16 };
