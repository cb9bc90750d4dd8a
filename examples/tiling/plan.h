#pragma once

#include <cstdint>

// What the AI CPU works out. It fills one cache line, and the flag has another.
struct alignas(64) Plan {
    uint32_t per_core; // elements
    uint32_t per_tile;
    alignas(64) uint32_t is_ready;
};

struct PlanArgs {
    Plan *plan;
    uint32_t count;
    uint32_t cores;
};
