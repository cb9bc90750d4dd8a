// What the host passes to the kernel. The launch copies this struct, but not what it points to.
#pragma once

#include <cstdint>

struct HelloArgs {
    int32_t a;
    int32_t b;
    int32_t *sum; // device memory
};
