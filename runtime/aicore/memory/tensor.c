#include "aicore/memory/tensor.h"

#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"

/* Many real kernels begin by claiming this much of the Fixpipe buffer, which is more than it has.
 * The device does not mind. bounds.c still refuses an access past the real end. */
#define FIXPIPE_CLAIM ((size_t)7 << 10)

#define FULL_BUFFER "%s is full: it has %zu bytes, and this takes %" PRIu64 " from address %" PRIu64

enum aicore_buffer local_buffer_of(enum aicore_position position)
{
    const enum aicore_buffer buffer = buffer_of(position);
    AICORE_REQUIRE(buffer != BUFFER_GM, "position %d is not in a core's own memory", (int)position);
    return buffer;
}

static bool fits(const struct aicore *core, enum aicore_buffer buffer, uint64_t address,
                 uint64_t size)
{
    AICORE_REQUIRE(address % DATA_BLOCK_BYTES == 0,
                   "the address %" PRIu64 " is misaligned: it is no multiple of 32", address);
    return address + size <=
           (buffer == BUFFER_FB ? FIXPIPE_CLAIM : buffer_capacity(core->arch, buffer));
}

struct aicore_tensor_view local_view(const struct aicore *core, enum aicore_position position,
                                     uint64_t address, uint64_t size)
{
    const enum aicore_buffer buffer = local_buffer_of(position);
    AICORE_REQUIRE(fits(core, buffer, address, size), FULL_BUFFER, buffer_name(buffer),
                   buffer_capacity(core->arch, buffer), size, address);
    return (struct aicore_tensor_view){ address, (int64_t)round_up(size, DATA_BLOCK_BYTES),
                                        .position = position };
}

void check_claim(const struct aicore *core, enum aicore_buffer buffer, uint64_t address,
                 uint64_t size)
{
    AICORE_REQUIRE(address <= INT32_MAX && size <= INT32_MAX - address,
                   "%" PRIu64 " bytes are more than any buffer has, from address %" PRIu64, size,
                   address);
    if (!fits(core, buffer, address, size))
        aicore_warn(RISK_NONE, FULL_BUFFER "; take less, because an access past the end fails",
                    buffer_name(buffer), buffer_capacity(core->arch, buffer), size, address);
}

struct aicore_tensor_view aicpu_abi_core_local(const char *call, enum aicore_position position,
                                               uint64_t address, uint64_t size)
{
    return local_view(AICORE_ENTER(call), position, address, size);
}

void *aicpu_abi_core_locate(const struct aicore_tensor_view *view)
{
    return buffer_base(aicore_current, buffer_of(view->position)) + view->address;
}

void aicpu_abi_core_warn_of_size(void)
{
    if (!aicore_current)
        return;
    AICORE_ENTER("GetSize");
    aicore_warn(RISK_NONE, "it returns 0, because SetGlobalBuffer was given no element count; "
                           "pass the count as its second argument");
}
