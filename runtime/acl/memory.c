/* memory.c: allocating device memory and pinned host memory. */
#include "core/memory.h"
#include "acl/entry.h"

static aclError allocate(enum aicpu_place place, void **memory, size_t size)
{
    AICPU_NEED(memory);
    if (size == 0)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the size is 0; ask for at least one byte");
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    return aicpu_memory_allocate(place, context->device, size, memory);
}

aclError aclrtMalloc(void **memory, size_t size, aclrtMemMallocPolicy policy)
{
    AICPU_ENTER();
    (void)policy; /* it picks a page size, and the device takes any value */
    return allocate(AICPU_ON_DEVICE, memory, size);
}

aclError aclrtFree(void *memory)
{
    AICPU_ENTER();
    AICPU_NEED(memory);
    return aicpu_memory_free(AICPU_ON_DEVICE, memory);
}

aclError aclrtMallocHost(void **memory, size_t size)
{
    AICPU_ENTER();
    return allocate(AICPU_PINNED, memory, size);
}

aclError aclrtFreeHost(void *memory)
{
    AICPU_ENTER();
    AICPU_NEED(memory);
    return aicpu_memory_free(AICPU_PINNED, memory);
}
