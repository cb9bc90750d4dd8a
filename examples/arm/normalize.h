// What the two kernels share in device memory, and how the host passes it to them.
#pragma once

#include <cstdint>

constexpr int COUNT = 256;

struct Shared {
    float values[COUNT];
    float sum_of_squares;
    uint32_t is_ready; // set once sum_of_squares is
    uint64_t waited_microseconds;
};

struct NormalizeArgs {
    Shared *shared;
};
