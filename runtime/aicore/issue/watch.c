#include "aicore/issue/watch.h"

#include <string.h>

#define LAST_BLOCK 65535

static void require_outside(const struct footprint *operand, struct span span, void *context)
{
    const struct aicore_watch *watch = context;
    const struct extent extent = span_extent(operand, span);
    const int64_t address = (int64_t)operand->view->address;
    const int64_t start = ((int64_t)watch->after + 1) * DATA_BLOCK_BYTES;
    const int64_t end = ((int64_t)watch->last + 1) * DATA_BLOCK_BYTES;
    AICORE_REQUIRE(address + extent.end <= start || address + extent.start >= end,
                   "%s touches the part of UB from %" PRId64 " to %" PRId64
                   ", which CheckLocalMemoryIA watches",
                   operand->role, start, end);
}

/* Tries the watches that look for all of these accesses. */
static void check_operand(const struct aicore *core, const struct footprint *operand,
                          uint32_t accesses)
{
    for (size_t i = 0; operand->run && operand->buffer == BUFFER_UB && i < AICORE_WATCHES; i++) {
        struct aicore_watch watch = core->watches[i];
        if ((watch.accesses & accesses) == accesses && watch.after < watch.last)
            footprint_walk(operand, require_outside, &watch);
    }
}

void watch_check(const struct aicore *core, const struct instruction *instruction)
{
    const uint32_t read = instruction->pipe == PIPE_S   ? AICORE_WATCH_SCALAR_READ
                          : instruction->pipe == PIPE_V ? AICORE_WATCH_VECTOR_READ
                                                        : AICORE_WATCH_COPY_READ;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct footprint *operand = &instruction->operands[i];
        if (operand->access <= ACCESS_UPDATE)
            check_operand(core, operand, read);
        if (footprint_writes(operand))
            check_operand(core, operand, read << 1);
    }
}

/* operator() only returns a reference, which the kernel may then read or write. */
void watch_check_element(const struct aicore *core, const struct footprint *element)
{
    const uint32_t both = AICORE_WATCH_SCALAR_READ | AICORE_WATCH_SCALAR_WRITE;
    check_operand(core, element,
                  strcmp(core->call, "operator()") == 0 ? both
                  : footprint_writes(element)           ? AICORE_WATCH_SCALAR_WRITE
                                                        : AICORE_WATCH_SCALAR_READ);
}

void aicpu_abi_core_watch(uint32_t number, const struct aicore_watch *watch)
{
    struct aicore *core = AICORE_ENTER("CheckLocalMemoryIA");
    AICORE_REQUIRE(number < AICORE_WATCHES, "enableBit is %" PRIu32 ", and must be 0 to 3", number);
    AICORE_REQUIRE(watch->after <= LAST_BLOCK && watch->last <= LAST_BLOCK,
                   "its addresses count blocks of 32 bytes, and must be at most %d", LAST_BLOCK);
    core->watches[number] = *watch;
    core->watched_accesses = 0;
    for (size_t i = 0; i < AICORE_WATCHES; i++)
        core->watched_accesses |= core->watches[i].accesses;
    aicpu_abi_core_ub_size = 0;
}
