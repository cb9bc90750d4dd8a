// The arguments of most test kernels.
#pragma once

#include <stdint.h>

struct Args {
    int64_t *out; // device memory
    int64_t value;
};

// Adds the arguments' value, times `factor`, to their output.
static inline uint32_t add_scaled(const void *data, int64_t factor)
{
    const Args *args = static_cast<const Args *>(data);
    __atomic_fetch_add(args->out, args->value * factor, __ATOMIC_RELAXED);
    return 0;
}
