/* fill.c: the calls that set L1, L0A, L0B or global memory to one value. */
#include "aicore/dma/transfer.h"
#include "aicore/issue/instruction.h"
#include "aicore/numeric/integer.h"

#define MAX_FILL_FIELD 32767
#define L0_BLOCK_BYTES 512

/* How much of an atomic fill is prepared on the stack. */
#define CHUNK_BYTES 1024

void aicpu_abi_core_fill_local(const struct aicore_tensor_view *to,
                               const struct aicore_fill_params *params, const void *value,
                               uint32_t size)
{
    struct aicore *core = AICORE_ENTER("Fill");
    const bool is_in_l1 =
        to->position == AICORE_NO_POSITION || buffer_of(to->position) == BUFFER_L1;
    const size_t unit = is_in_l1 ? DATA_BLOCK_BYTES : L0_BLOCK_BYTES;
    /* These products ignore blockNum and dstGap. */
    const bool is_fixed = core->arch == 2002 || core->arch == 1001;
    const size_t length = is_fixed ? L0_BLOCK_BYTES : params->blockNum * unit;
    const size_t pitch = length + (is_fixed ? 0 : params->dstGap * unit);
    struct footprint operands[] = {
        { "the destination", to, ACCESS_WRITE_CONSTANT,
          core->arch == 3510 ? IN(L1) : IN(L1) | IN(L0A) | IN(L0B), .run = length,
          .loops = { { params->repeatTimes, (int64_t)pitch } } },
    };
    if (!params->repeatTimes || !length || !aicore_has_unit(core, UNIT_CUBE))
        return;
    AICORE_REQUIRE((params->repeatTimes | params->blockNum | params->dstGap) <= MAX_FILL_FIELD,
                   "repeatTimes, blockNum and dstGap are at most %d", MAX_FILL_FIELD);
    aicore_issue(core, &(struct instruction){ is_in_l1 ? PIPE_MTE2 : PIPE_MTE1, UNIT_CUBE,
                                              FLOW_BY_GROUP, OPERANDS(operands) });
    for (size_t i = 0; i < params->repeatTimes; i++)
        dma_spread(operands[0].data + i * pitch, length, dma_pattern(value, size));
}

/* The device fills a part of UB, and copies that out. So the atomic mode applies. */
void aicpu_abi_core_fill_global(const char *call, const struct aicore_tensor_view *to,
                                uint64_t count, const void *value, uint32_t size)
{
    struct aicore *core = AICORE_ENTER(call);
    if (!count || !aicore_has_unit(core, UNIT_VECTOR))
        return;
    AICORE_REQUIRE(count < UINT64_C(1) << 48, "the count is %" PRId64, (int64_t)count);
    const size_t length = count * size;
    struct footprint operands[] = {
        { "the destination", to, core->atomic ? ACCESS_UPDATE : ACCESS_WRITE_CONSTANT, IN(GM),
          .run = length },
    };
    aicore_issue(
        core, &(struct instruction){ PIPE_MTE3, UNIT_VECTOR, FLOW_BY_GROUP, OPERANDS(operands) });
    const uint64_t pattern = dma_pattern(value, size);
    if (!core->atomic) {
        dma_spread(operands[0].data, length, pattern);
        return;
    }
    _Alignas(uint64_t) char chunk[CHUNK_BYTES];
    dma_spread(chunk, sizeof chunk, pattern);
    for (size_t done = 0; done < length; done += sizeof chunk)
        dma_write(operands[0].data + done, chunk, min_size(length - done, sizeof chunk),
                  core->atomic, core->atomic_dtype);
}
