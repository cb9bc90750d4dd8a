/* registers.c: the calls that set the registers which the cube unit's other calls read. */
#include <aicpu/aicore/cube_abi.h>
#include <string.h>

#include "aicore/cube/unit_flag.h"

#define MAX_SIDE 32767
#define MIN_BOUNDARY 1024

void aicpu_abi_core_set_map(uint16_t height, uint16_t width, const uint8_t pads[4], bool is_left)
{
    struct load3d_registers *registers = &AICORE_ENTER("SetFmatrix")->load3d;
    AICORE_REQUIRE(height <= MAX_SIDE && width <= MAX_SIDE, "l1H and l1W are at most %d", MAX_SIDE);
    struct map_register *map = &registers->maps[!is_left];
    *map = (struct map_register){ true, height, width, { 0 } };
    memcpy(map->pads, pads, sizeof map->pads);
}

void aicpu_abi_core_set_pad(uint32_t bits)
{
    AICORE_ENTER("SetLoadDataPaddingValue")->load3d.pad_bits = bits;
}

void aicpu_abi_core_set_boundary(uint32_t bytes)
{
    struct aicore *core = AICORE_ENTER("SetLoadDataBoundary");
    AICORE_REQUIRE(!bytes || (bytes >= MIN_BOUNDARY && bytes % DATA_BLOCK_BYTES == 0),
                   "the boundary is 0, or a multiple of 32 from %d", MIN_BOUNDARY);
    core->load3d.boundary = bytes;
}

void aicpu_abi_core_set_repeat(uint16_t stride, uint8_t time, uint8_t mode, uint16_t to_stride)
{
    struct load3d_registers *registers = &AICORE_ENTER("SetLoadDataRepeat")->load3d;
    AICORE_REQUIRE(mode <= 1,
                   "repeatMode is %d, and must be 0 or 1; the order is stride, time, mode", mode);
    registers->repeat_stride = stride;
    registers->repeat_time = time;
    registers->repeat_mode = mode;
    registers->to_stride = to_stride;
}

void aicpu_abi_core_set_hf32(bool is_on)
{
    AICORE_ENTER("SetHF32Mode")->mmad.is_hf32 = is_on;
}

void aicpu_abi_core_set_hf32_rounding(bool ties_go_to_zero)
{
    AICORE_ENTER("SetHF32TransMode")->mmad.hf32_ties_go_to_zero = ties_go_to_zero;
}

void aicpu_abi_core_set_quant_word(uint64_t word)
{
    struct fixpipe_registers *registers = &AICORE_ENTER("SetFixpipePreQuantFlag")->fixpipe;
    registers->word = word;
    registers->has_word = true;
}

/* A kernel that only wants to clear the unit flags passes a tensor in L0C, or an empty one. */
void aicpu_abi_core_set_quant_table(const struct aicore_tensor_view *table, bool clears_unit_flags)
{
    struct aicore *core = AICORE_ENTER("SetFixPipeConfig");
    const enum aicore_buffer buffer = buffer_of(table->position);
    if (clears_unit_flags)
        unit_flags_clear(core);
    if (!view_has_memory(table) || (clears_unit_flags && buffer == BUFFER_L0C))
        return;
    AICORE_REQUIRE(buffer == BUFFER_FB || table->position == AICORE_NO_POSITION,
                   "the tensor is in %s, and must be in the Fixpipe buffer", buffer_name(buffer));
    core->fixpipe.table = *table;
    core->fixpipe.has_table = true;
}

void aicpu_abi_core_set_nz2nd(uint32_t matrices, uint32_t from_stride, uint32_t to_stride)
{
    struct fixpipe_registers *registers = &AICORE_ENTER("SetFixpipeNz2ndFlag")->fixpipe;
    registers->batch = (struct batch_register){ matrices, from_stride, to_stride };
    registers->has_batch = true;
}
