/* load2d.c: the 2D form of LoadData, and LoadDataWithTranspose. Both move whole fractals. */
#include <aicpu/aicore/cube_abi.h>
#include <string.h>

#include "aicore/cube/fractal.h"
#include "aicore/dma/transfer.h"

static enum aicore_buffer require_destination(const struct aicore_tensor_view *to, bool may_be_l1)
{
    const enum aicore_buffer buffer = buffer_of(to->position);
    AICORE_REQUIRE(buffer == BUFFER_L0A || buffer == BUFFER_L0B ||
                       (may_be_l1 && buffer == BUFFER_L1),
                   "it cannot load into %s from there", buffer_name(buffer));
    return buffer;
}

void aicpu_abi_core_load2d(const struct aicore_tensor_view *to,
                           const struct aicore_tensor_view *from, enum aicore_dtype dtype,
                           const struct aicore_load2d_params *params)
{
    struct aicore *core = AICORE_ENTER("LoadData");
    if (!params->repeatTimes || !aicore_has_unit(core, UNIT_CUBE))
        return;
    const bool is_global = buffer_of(from->position) == BUFFER_GM;
    const enum aicore_buffer buffer = require_destination(to, is_global);
    AICORE_REQUIRE(!params->ifTranspose || (!is_global && dtype_bits(dtype) == 16),
                   "ifTranspose is for 16-bit types, from L1");
    AICORE_REQUIRE(!params->addrMode || buffer == BUFFER_L1,
                   "addrMode 1 is for loads from GM to L1");
    const size_t last = params->repeatTimes - 1U;
    const size_t reach = last * params->srcStride;
    AICORE_REQUIRE(!params->addrMode || reach <= params->startIndex,
                   "the source is out of range: the stride leads before its start");

    const size_t size = (params->startIndex + (params->addrMode ? 0 : reach) + 1) * FRACTAL_BYTES;
    const char *source = is_global ? tensor_require(core, from, "the source", size, 1)
                                   : cube_require(core, from, BUFFER_L1, "the source", size);
    char *target = cube_require(core, to, buffer, "the destination",
                                (last * (1U + params->dstGap) + 1) * FRACTAL_BYTES);
    for (size_t t = 0; t <= last; t++, target += (1U + params->dstGap) * FRACTAL_BYTES) {
        const size_t step = t * params->srcStride;
        const char *fractal =
            source + (params->addrMode ? params->startIndex - step : params->startIndex + step) *
                         FRACTAL_BYTES;
        dma_observe(core, from, fractal, FRACTAL_BYTES, AICPU_DMA_READ);
        if (!params->ifTranspose)
            memcpy(target, fractal, FRACTAL_BYTES);
        for (size_t i = 0; params->ifTranspose && i < FRACTAL_BYTES / 2; i++)
            element_copy(target, i % FRACTAL_ROWS * FRACTAL_ROWS + i / FRACTAL_ROWS, fractal, i,
                         dtype);
    }
}

/* Each repeat transposes the smallest square that is made of whole fractals: one fractal of half,
 * two of float or int8, or four of int4. */
void aicpu_abi_core_load_transposed(const struct aicore_tensor_view *to,
                                    const struct aicore_tensor_view *from, enum aicore_dtype dtype,
                                    const struct aicore_transpose_params *params)
{
    struct aicore *core = AICORE_ENTER("LoadDataWithTranspose");
    if (!params->repeatTimes || !aicore_has_unit(core, UNIT_CUBE))
        return;
    const enum aicore_buffer buffer = require_destination(to, false);
    AICORE_REQUIRE(dtype != AICORE_DTYPE_INT4 || buffer == BUFFER_L0B, "int4b_t goes only to L0B");
    AICORE_REQUIRE(!params->addrMode, "addrMode must be 0");
    const size_t c0 = cube_c0(dtype);
    const size_t side = c0 > FRACTAL_ROWS ? c0 : FRACTAL_ROWS;
    const size_t square = dtype_bytes(dtype, side * side);
    const size_t last = params->repeatTimes - 1U;
    const size_t to_pitch = 1U + params->dstGap;
    const size_t part_pitch = 1U + params->dstFracGap;
    const char *source = cube_require(core, from, BUFFER_L1, "the source",
                                      (params->startIndex + last * params->srcStride + 1) * square);
    char *target = cube_require(core, to, buffer, "the destination",
                                (last * to_pitch + (square / FRACTAL_BYTES - 1) * part_pitch + 1) *
                                    FRACTAL_BYTES);
    for (size_t t = 0; t <= last; t++) {
        const char *start = source + (params->startIndex + t * params->srcStride) * square;
        for (size_t i = 0; i < side * side; i++) {
            /* The square is NZ, and so is its transpose, whose fractals are then spread out. */
            const size_t index = cube_nz(i % side, i / side, side, c0);
            const size_t fractal = t * to_pitch + index / (FRACTAL_ROWS * c0) * part_pitch;
            element_copy(target + fractal * FRACTAL_BYTES, index % (FRACTAL_ROWS * c0), start,
                         cube_nz(i / side, i % side, side, c0), dtype);
        }
    }
}
