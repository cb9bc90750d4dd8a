// Splitting a ragged batch of causal attention over a chip's cores.
//
// Each head's score matrix is cut into square tiles. One row of tiles is the unit of work, and
// costs the number of its tiles that the mask leaves visible. Rows are ordered by sequence, then
// head, then position. Each core takes one unbroken run of them, which keeps its keys in cache.
#pragma once

#include <cstdint>

constexpr uint32_t TILE = 128; // tokens along a tile's side

// The queries are the last tokens of the sequence; each sees the keys up to its own.
struct Sequence {
    uint32_t queries; // 1 when decoding, 0 for an empty slot
    uint32_t keys;
    uint32_t window; // how many keys a query sees at most, or 0 for no limit
};

// One core's work: `rows` rows, from the given one on.
struct Share {
    uint32_t sequence;
    uint32_t head;
    uint32_t row;
    uint32_t rows;
    uint32_t tiles;
};

struct SplitArgs {
    const Sequence *batch; // device memory
    Share *shares;         // device memory, one for each core
    uint32_t batch_size;
    uint32_t heads;
    uint32_t cores;
};
