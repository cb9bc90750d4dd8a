#pragma once

#include "kernel_tiling/kernel_tiling.h"

struct TileArgs {
    const int32_t *lengths; // the rows of each sequence of a batch, which only the device knows
    int32_t sequences, n, k, cores;
    TCubeTiling *tiling;
};
