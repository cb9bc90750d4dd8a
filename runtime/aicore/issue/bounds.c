#include "aicore/issue/bounds.h"

#include <stdio.h>

#include "aicore/memory/buffers.h"
#include "aicore/memory/claims.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"

/* The fast paths may use UB up to the next multiple of this. They cannot have all of it at once,
 * because we must know how much to refill for the next core. */
#define REACH_STEP 4096

#define OVERRUN_TEXT_SIZE 96

static const struct aicpu_allocation *find_allocation(struct aicore *core, const char *at)
{
    const unsigned slots = sizeof core->recent_allocations / sizeof *core->recent_allocations;
    for (unsigned i = 0; i < slots; i++)
        if ((uintptr_t)at - (uintptr_t)core->recent_allocations[i].start <
            core->recent_allocations[i].padded)
            return &core->recent_allocations[i];
    struct aicpu_allocation *found = &core->recent_allocations[core->allocation_lookups++ % slots];
    aicore_services->cancel_disable();
    *found = aicore_services->memory_find(at);
    aicore_services->cancel_enable();
    return found;
}

static bool is_within(struct extent extent, int64_t address, size_t size)
{
    return address + extent.start >= 0 && address + extent.end <= (int64_t)size;
}

/* Under --check this is left to the checker, which gives a fuller report and lets the program go
 * on. Memory that did not come from aclrtMalloc has no known bounds. */
static void require_in_allocation(struct aicore *core, const struct footprint *operand,
                                  struct extent outline)
{
    const struct aicpu_allocation *allocation =
        aicore_check_hooks() ? NULL : find_allocation(core, operand->data);
    if (!allocation || !allocation->start)
        return;
    const int64_t address = operand->data - allocation->start;
    if (is_within(outline, address, allocation->padded))
        return;
    const struct extent extent = footprint_extent(operand);
    AICORE_REQUIRE(is_within(extent, address, allocation->padded),
                   "%s is out of range: it takes %" PRId64 " bytes at offset %" PRId64
                   " of an allocation of %zu",
                   operand->role, extent.end - extent.start, address + extent.start,
                   allocation->size);
}

__attribute__((cold)) static void require_in_buffer(const struct footprint *operand,
                                                    size_t capacity)
{
    const struct extent extent = footprint_extent(operand);
    const int64_t address = (int64_t)operand->view->address;
    AICORE_REQUIRE(is_within(extent, address, capacity),
                   "%s is out of range: it takes %" PRId64 " bytes, and runs past the %s of %s, "
                   "which has %zu; it starts at address %" PRId64,
                   operand->role, extent.end - extent.start,
                   address + extent.start < 0 ? "start" : "end", buffer_name(operand->buffer),
                   capacity, address + extent.start);
}

/* Looks for a buffer that a write runs into, past the end of its own tensor. */
struct victim_search {
    const struct claims *claims;
    const struct claim *victim;
};

static void find_victim(const struct footprint *operand, struct span span, void *context)
{
    struct victim_search *search = context;
    const struct extent extent = span_extent(operand, span);
    const int64_t address = (int64_t)operand->view->address;
    const int64_t left = operand->view->bytes_left;
    if (search->victim || extent.end <= left)
        return;
    const struct claim *own =
        claims_find(search->claims, operand->buffer, address + left - 1, address + left, NULL);
    search->victim = claims_find(search->claims, operand->buffer,
                                 address + (extent.start > left ? extent.start : left),
                                 address + extent.end, own);
}

static void describe_overrun(char text[OVERRUN_TEXT_SIZE], int64_t size, int64_t left)
{
    if (left < 0)
        (void)snprintf(text, OVERRUN_TEXT_SIZE,
                       "it starts %" PRId64 " bytes after the end of its tensor", -left);
    else
        (void)snprintf(text, OVERRUN_TEXT_SIZE,
                       "it takes %" PRId64 " bytes, and its tensor has %" PRId64 " left", size,
                       left);
}

#define OVERWRITES                                                                                 \
    "%s is out of range: %s, so it overwrites the buffer at address %" PRIu32 " of %s"

/* The device lets the write happen, and some real kernels need nothing of what it destroys. */
static void report_overwrite(const struct footprint *operand, const char *overrun,
                             const struct claim *victim)
{
    const char *buffer = buffer_name(operand->buffer);
    AICORE_REQUIRE(aicore_services->settings->allows_overruns,
                   OVERWRITES "; to run the kernel even so, set AICPU_ALLOW_OVERRUNS=1",
                   operand->role, overrun, victim->start, buffer);
    aicore_warn(RISK_WRONG_RESULT, OVERWRITES "; give the tensor a larger buffer", operand->role,
                overrun, victim->start, buffer);
}

__attribute__((cold)) static void check_declared_size(struct aicore *core,
                                                      const struct footprint *operand)
{
    const int64_t left = operand->view->bytes_left;
    /* DMA moves whole data blocks, so it may go on to the end of a global tensor's last block. */
    const int64_t slack =
        operand->buffer == BUFFER_GM && left > 0 ? -left & (DATA_BLOCK_BYTES - 1) : 0;
    const struct extent extent = footprint_extent(operand);
    if (extent.start == extent.end || extent.end <= left + slack)
        return;
    struct victim_search search = { &core->claims, NULL };
    if (operand->buffer != BUFFER_GM && footprint_writes(operand))
        footprint_walk(operand, find_victim, &search);
    char overrun[OVERRUN_TEXT_SIZE];
    describe_overrun(overrun, extent.end, left);
    if (search.victim)
        report_overwrite(operand, overrun, search.victim);
    else
        aicore_warn(RISK_NONE, "%s runs past its declared size: %s; %s", operand->role, overrun,
                    left < 0 ? "correct the size, or the offset in [], which counts elements and "
                               "not bytes"
                             : "give the tensor a size that includes any padding");
}

__attribute__((cold)) _Noreturn static void fail_wrong_buffer(const struct footprint *operand)
{
    char allowed[128] = "";
    int length = 0;
    for (enum aicore_buffer buffer = 0; buffer < BUFFER_KINDS; buffer++)
        if (operand->buffers >> buffer & 1)
            length += snprintf(allowed + length, sizeof allowed - (size_t)length, "%s%s",
                               length ? " or " : "", buffer_name(buffer));
    aicore_fail("%s is in %s, and must be in %s", operand->role, buffer_name(operand->buffer),
                allowed);
}

/* The device takes the buffer from the instruction. So a tensor that was made from an address alone
 * is in the local buffer that the call expects. */
static enum aicore_buffer find_buffer(const struct footprint *operand)
{
    const unsigned local = operand->buffers & ~IN(GM);
    return operand->view->position == AICORE_NO_POSITION && local
               ? (enum aicore_buffer)__builtin_ctz(local)
               : buffer_of(operand->view->position);
}

/* Real cube kernels keep their sums in a LocalTensor that they never set. That works on the device,
 * where such a tensor has the address 0. In any other buffer, it is almost surely a mistake. */
__attribute__((cold)) static void place_unset_tensor(struct footprint *operand)
{
    static const struct aicore_tensor_view start_of_l0c = { .bytes_left = AICORE_UNLIMITED,
                                                            .position = AICORE_POSITION_CO1 };
    AICORE_REQUIRE(operand->buffers == IN(L0C) && operand->view->position == AICORE_NO_POSITION &&
                       operand->view->address == AICORE_NO_ADDRESS,
                   "%s has no memory; set or allocate the tensor first", operand->role);
    aicore_warn(RISK_NONE,
                "%s was never given memory, so it is taken to start at address 0 of L0C; set or "
                "allocate the tensor first",
                operand->role);
    operand->view = &start_of_l0c;
}

void bounds_check(struct aicore *core, struct footprint *operand)
{
    if (!view_has_memory(operand->view))
        place_unset_tensor(operand);
    const struct aicore_tensor_view *view = operand->view;
    const enum aicore_buffer buffer = operand->buffer = find_buffer(operand);
    if (operand->buffers && !(operand->buffers >> buffer & 1))
        fail_wrong_buffer(operand);
    const size_t alignment = operand->alignment ? operand->alignment : buffer_alignment(buffer);
    AICORE_REQUIRE(!(view->address & (alignment - 1)),
                   "%s is misaligned: it starts %zu bytes past a multiple of %zu", operand->role,
                   (size_t)(view->address & (alignment - 1)), alignment);

    const struct extent outline = footprint_outline(operand);
    if (buffer == BUFFER_GM) {
        operand->data = (char *)(uintptr_t)view->address;
        require_in_allocation(core, operand, outline);
    } else {
        const size_t capacity = buffer_capacity(core->arch, buffer);
        if (!is_within(outline, (int64_t)view->address, capacity))
            require_in_buffer(operand, capacity);
        const size_t end =
            min_size(round_up(view->address + (uint64_t)outline.end, REACH_STEP), capacity);
        char *base = buffer_reach(core, buffer, end);
        operand->data = base + view->address;
        if (buffer == BUFFER_UB && core->ub_bytes < end) {
            core->ub = base;
            core->ub_bytes = end;
        }
    }
    if (outline.end > view->bytes_left)
        check_declared_size(core, operand);
}
