#include "aicore/memory/bounds.h"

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

/* Under --check this is left to the checker, which gives a fuller report and lets the program go
 * on. Memory that did not come from aclrtMalloc has no known bounds. */
static void require_in_allocation(struct aicore *core, const struct aicore_tensor_view *view,
                                  const char *role, size_t size)
{
    const struct aicpu_allocation *allocation =
        aicore_check_hooks() ? NULL : find_allocation(core, view->data);
    if (allocation && allocation->start)
        AICORE_REQUIRE(
            size <= allocation->padded - (size_t)(view->data - allocation->start),
            "%s is out of range: it takes %zu bytes at offset %td of an allocation of %zu", role,
            size, view->data - allocation->start, allocation->size);
}

char *tensor_require(struct aicore *core, const struct aicore_tensor_view *view, const char *role,
                     size_t size, size_t alignment)
{
    const enum aicore_buffer buffer = buffer_of(view->position);
    AICORE_REQUIRE(view->data, "%s has no memory; set or allocate the tensor first", role);
    AICORE_REQUIRE((uintptr_t)view->data % alignment == 0,
                   "%s is misaligned: it starts %zu bytes past a multiple of %zu", role,
                   (size_t)((uintptr_t)view->data % alignment), alignment);
    /* DMA moves whole data blocks, so it may go on to the end of a global tensor's last block. */
    const int64_t slack = buffer == BUFFER_GM && view->bytes_left > 0
                              ? -view->bytes_left & (DATA_BLOCK_BYTES - 1)
                              : 0;
    AICORE_REQUIRE(view->bytes_left >= 0 && size <= (size_t)(view->bytes_left + slack),
                   "%s is out of range: it takes %zu bytes, and its tensor has %" PRId64 " left",
                   role, size, view->bytes_left);
    if (buffer == BUFFER_GM)
        require_in_allocation(core, view, role, size);
    else
        AICORE_REQUIRE((uintptr_t)view->data - (uintptr_t)buffer_base(core, buffer) + size <=
                           buffer_capacity(core->arch, buffer),
                       "%s is out of range: it takes %zu bytes, and runs past the end of %s", role,
                       size, buffer_name(buffer));
    return view->data;
}

char *tensor_require_in(struct aicore *core, const struct aicore_tensor_view *view,
                        enum aicore_buffer buffer, const char *role, size_t size, size_t alignment)
{
    AICORE_REQUIRE(!view->data || buffer_of(view->position) == buffer,
                   "%s is in %s, and must be in %s", role, buffer_name(buffer_of(view->position)),
                   buffer_name(buffer));
    return tensor_require(core, view, role, size, alignment);
}
