#include "aicore/rearrange/operands.h"

#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/state/warning.h"

const struct aicore_tensor_view whole_ub = { 0, AICORE_UNLIMITED,
                                             .position = AICORE_POSITION_VECCALC };

struct footprint whole_blocks_footprint(const struct aicore_vector_operand *to,
                                        int32_t block_stride, size_t repeats)
{
    const size_t bits = dtype_bits(to->dtype);
    return (struct footprint){
        "the destination",
        to->view,
        ACCESS_WRITE,
        IN(UB),
        .bits = (uint16_t)bits,
        .run = (size_t)8 * DATA_BLOCK_BYTES / bits,
        .loops = { { BLOCKS_PER_REPEAT, (int64_t)block_stride * DATA_BLOCK_BYTES },
                   { repeats, (int64_t)to->repeat_stride * DATA_BLOCK_BYTES } },
    };
}

struct footprint chosen_blocks_footprint(struct aicore *core, const struct aicore_tensor_view *from,
                                         size_t bits, struct footprint *offsets)
{
    bounds_check(core, offsets);
    const struct footprint_loop repeats = offsets->loops[1];
    const size_t count = repeats.count * offsets->run;
    uint32_t *copies = scratch_array(core, SCRATCH_OFFSETS, count);
    for (size_t i = 0; i < repeats.count; i++)
        memcpy(copies + i * offsets->run, offsets->data + (int64_t)i * repeats.stride,
               offsets->run * sizeof *copies);
    for (size_t i = 0; i < count; i++)
        AICORE_REQUIRE(copies[i] % DATA_BLOCK_BYTES == 0,
                       "offset %zu is %" PRIu32 ", and must be a multiple of 32",
                       i / offsets->run * BLOCKS_PER_REPEAT + i % offsets->run, copies[i]);
    return (struct footprint){ "the source",
                               from,
                               ACCESS_READ,
                               IN(UB),
                               .bits = (uint16_t)bits,
                               .run = (size_t)8 * DATA_BLOCK_BYTES / bits,
                               .loops = { { count } },
                               .offsets = copies };
}

struct footprint temporary_footprint(const struct aicore_tensor_view *view, size_t size)
{
    if (view->bytes_left < (int64_t)size) {
        aicore_warn(RISK_WRONG_RESULT,
                    "sharedTmpBuffer has %" PRId64 " bytes, and the device needs %zu; make it "
                    "larger",
                    view->bytes_left, size);
        size = view->bytes_left > 0 ? (size_t)view->bytes_left : 0;
    }
    return (struct footprint){ "sharedTmpBuffer", view, ACCESS_WRITE_UNDEFINED, IN(UB),
                               .run = size };
}

void temporary_overwrite(const struct footprint *temporary)
{
    /* These bytes are NaN in every floating type. */
    if (temporary->run)
        memset(temporary->data, 0xFF, temporary->run);
}
