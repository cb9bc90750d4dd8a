#pragma once

#include <cstdint>

constexpr uint32_t cores = 8;
constexpr uint32_t longest_row = 2048;

// Row r has the elements from offsets[r] up to offsets[r + 1]. Core c gets the rows from
// first_rows[c] up to first_rows[c + 1].
struct PlanArgs {
    const uint32_t *offsets;
    uint32_t rows;
    uint32_t *first_rows;
};
