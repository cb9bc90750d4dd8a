/* load3d_registers.c: the calls that set the registers which the 3D form of LoadData reads. */
#include <aicpu/aicore/cube_abi.h>
#include <string.h>

#include "aicore/state/aicore.h"

#define MAX_SIDE 32767
#define MIN_BOUNDARY 1024

void aicpu_abi_core_set_map(uint16_t height, uint16_t width, const uint8_t pads[4], bool is_left)
{
    struct load3d_registers *registers = &AICORE_ENTER("SetFmatrix")->load3d;
    AICORE_REQUIRE(height <= MAX_SIDE && width <= MAX_SIDE, "l1H and l1W are at most %d", MAX_SIDE);
    if (!is_left)
        return; /* LoadData refuses fMatrixCtrl, so nothing can read the right-hand register. */
    registers->height = height;
    registers->width = width;
    memcpy(registers->pads, pads, sizeof registers->pads);
    registers->is_set = true;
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

void aicpu_abi_core_set_repeat(uint16_t stride, uint8_t time, uint8_t mode)
{
    struct load3d_registers *registers = &AICORE_ENTER("SetLoadDataRepeat")->load3d;
    AICORE_REQUIRE(mode <= 1,
                   "repeatMode is %d, and must be 0 or 1; the order is stride, time, mode", mode);
    registers->repeat_stride = stride;
    registers->repeat_time = time;
    registers->repeat_mode = mode;
}
