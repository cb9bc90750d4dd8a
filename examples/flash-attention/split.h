// The plan of a ragged batch. The tokens of all sequences lie one after the other, and each token
// attends to all the tokens of its own sequence.
#pragma once

#include <cstdint>

constexpr uint32_t tile = 64;  // tokens along each side of a tile of scores
constexpr uint32_t depth = 64; // the numbers that a query, a key or a value has
constexpr uint32_t blocks = 4, vector_cores = 2 * blocks;

// One tile of queries, and the keys that those see.
struct Job {
    uint32_t first_query, queries;
    uint32_t first_key, keys;
};

// Vector core c gets the jobs from first_jobs[c] up to first_jobs[c + 1].
struct SplitArgs {
    const uint32_t *lengths;
    uint32_t sequences;
    Job *jobs;
    uint32_t *first_jobs;
};
