/* tensor.c: the calls behind LocalTensor and GlobalTensor. */
#include "aicore/memory/buffers.h"
#include "aicore/numeric/integer.h"

/* Many real kernels begin by claiming this much of the Fixpipe buffer, which is more than it has.
 * The device does not mind. bounds.c still refuses an access past the real end. */
#define FIXPIPE_CLAIM ((size_t)7 << 10)

struct aicore_tensor_view aicpu_abi_core_local(const char *call, enum aicore_position position,
                                               uint64_t address, uint64_t size)
{
    struct aicore *core = AICORE_ENTER(call);
    const enum aicore_buffer buffer = buffer_of(position);
    const size_t capacity = buffer_capacity(core->arch, buffer);
    AICORE_REQUIRE(buffer != BUFFER_GM, "position %d is not in a core's own memory", (int)position);
    AICORE_REQUIRE(address % DATA_BLOCK_BYTES == 0,
                   "the address %" PRIu64 " is misaligned: it is no multiple of 32", address);
    AICORE_REQUIRE(address + size <= (buffer == BUFFER_FB ? FIXPIPE_CLAIM : capacity),
                   "%s is full: it has %zu bytes, and this takes %" PRIu64 " from address %" PRIu64,
                   buffer_name(buffer), capacity, size, address);
    return (struct aicore_tensor_view){ buffer_base(core, buffer) + address,
                                        (int64_t)round_up(size, DATA_BLOCK_BYTES), position };
}

uint64_t aicpu_abi_core_address(const struct aicore_tensor_view *view)
{
    const enum aicore_buffer buffer = buffer_of(view->position);
    return buffer == BUFFER_GM
               ? (uintptr_t)view->data
               : (uint64_t)(view->data - buffer_base(AICORE_ENTER("GetPhyAddr"), buffer));
}

void aicpu_abi_core_vet_scalar(const char *call, const struct aicore_tensor_view *view,
                               uint64_t index, uint64_t size)
{
    AICORE_ENTER(call);
    const enum aicore_buffer buffer = buffer_of(view->position);
    AICORE_REQUIRE(view->data, "the tensor has no memory; set or allocate it first");
    AICORE_REQUIRE(buffer <= BUFFER_UB, "%s allows no scalar access", buffer_name(buffer));
    aicore_fail("index %" PRId64 " is out of range: the tensor has %" PRId64 " elements left",
                (int64_t)index, view->bytes_left / (int64_t)size);
}
