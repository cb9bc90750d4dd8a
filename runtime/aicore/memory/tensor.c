/* tensor.c: makes a LocalTensor from an address. */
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
    return (struct aicore_tensor_view){ address, (int64_t)round_up(size, DATA_BLOCK_BYTES),
                                        position };
}

void *aicpu_abi_core_locate(const struct aicore_tensor_view *view)
{
    return buffer_base(aicore_current, buffer_of(view->position)) + view->address;
}
