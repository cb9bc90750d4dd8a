// A running total over a long input, one chunk at a time.
#pragma once

#include <cstdint>

struct ScanArgs {
    uint64_t *values; // device memory; each becomes the sum of all the values up to it
    uint64_t *carry;  // device memory; the sum of the chunks so far
    uint32_t count;
};
