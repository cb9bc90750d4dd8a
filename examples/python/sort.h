#pragma once

#include <cstddef>
#include <cstdint>

struct SortArgs {
    int32_t *values; // device memory
    size_t count;
};
