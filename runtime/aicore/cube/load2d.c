/* load2d.c: loads of whole fractals. */
#include <string.h>

#include "aicore/cube/product.h"

static enum core_buffer need_target(const struct aicpu_span *to, bool may_be_l1)
{
    const enum core_buffer buffer = memory_buffer_of(to->position);
    CORE_NEED(buffer == CORE_L0A || buffer == CORE_L0B || (may_be_l1 && buffer == CORE_L1),
              "it cannot load into %s from there", memory_name(buffer));
    return buffer;
}

void aicpu_abi_core_load2d(const struct aicpu_span *to, const struct aicpu_span *from,
                           enum aicpu_element element, const struct aicpu_load2d_params *params)
{
    struct core *core = CORE_ENTER("LoadData");
    if (!params->repeatTimes || !core_has_unit(core, CORE_CUBE))
        return;
    const bool is_global = memory_buffer_of(from->position) == CORE_GM;
    const enum core_buffer buffer = need_target(to, is_global);
    CORE_NEED(!params->ifTranspose || (!is_global && element_bits(element) == 16),
              "ifTranspose is for 16-bit types, from L1");
    CORE_NEED(!params->addrMode || buffer == CORE_L1, "addrMode 1 is for loads from GM to L1");
    const size_t last = params->repeatTimes - 1U;
    const size_t reach = last * params->srcStride;
    CORE_NEED(!params->addrMode || reach <= params->startIndex,
              "the source is out of range: the stride leads before its start");

    const size_t size = (params->startIndex + (params->addrMode ? 0 : reach) + 1) * CUBE_FRACTAL;
    const char *source = is_global ? memory_need(core, from, "the source", size, 1)
                                   : cube_need(core, from, CORE_L1, "the source", size);
    char *target = cube_need(core, to, buffer, "the destination",
                             (last * (1U + params->dstGap) + 1) * CUBE_FRACTAL);
    for (size_t t = 0; t <= last; t++, target += (1U + params->dstGap) * CUBE_FRACTAL) {
        const size_t step = t * params->srcStride;
        const char *fractal =
            source + (params->addrMode ? params->startIndex - step : params->startIndex + step) *
                         CUBE_FRACTAL;
        memory_note(core, from, fractal, CUBE_FRACTAL, AICPU_DMA_READ);
        if (!params->ifTranspose)
            memcpy(target, fractal, CUBE_FRACTAL);
        for (size_t i = 0; params->ifTranspose && i < CUBE_FRACTAL / 2; i++)
            element_move(target, i % CUBE_ROWS * CUBE_ROWS + i / CUBE_ROWS, fractal, i, element);
    }
}

void aicpu_abi_core_load_transposed(const struct aicpu_span *to, const struct aicpu_span *from,
                                    enum aicpu_element element,
                                    const struct aicpu_transpose_params *params)
{
    struct core *core = CORE_ENTER("LoadDataWithTranspose");
    if (!params->repeatTimes || !core_has_unit(core, CORE_CUBE))
        return;
    const enum core_buffer buffer = need_target(to, false);
    CORE_NEED(element != AICPU_E_INT4 || buffer == CORE_L0B, "int4b_t goes only to L0B");
    CORE_NEED(!params->addrMode, "addrMode must be 0");
    const size_t c0 = cube_c0(element);
    const size_t side = c0 > CUBE_ROWS ? c0 : CUBE_ROWS;
    const size_t square = element_bytes(element, side * side);
    const size_t last = params->repeatTimes - 1U;
    const size_t to_pitch = 1U + params->dstGap;
    const size_t part_pitch = 1U + params->dstFracGap;
    const char *source = cube_need(core, from, CORE_L1, "the source",
                                   (params->startIndex + last * params->srcStride + 1) * square);
    char *target =
        cube_need(core, to, buffer, "the destination",
                  (last * to_pitch + (square / CUBE_FRACTAL - 1) * part_pitch + 1) * CUBE_FRACTAL);
    for (size_t t = 0; t <= last; t++) {
        const char *start = source + (params->startIndex + t * params->srcStride) * square;
        for (size_t i = 0; i < side * side; i++) {
            /* The square is NZ, and so is its transpose, whose fractals are then spread out. */
            const size_t index = cube_nz(i % side, i / side, side, c0);
            const size_t fractal = t * to_pitch + index / (CUBE_ROWS * c0) * part_pitch;
            element_move(target + fractal * CUBE_FRACTAL, index % (CUBE_ROWS * c0), start,
                         cube_nz(i / side, i % side, side, c0), element);
        }
    }
}
