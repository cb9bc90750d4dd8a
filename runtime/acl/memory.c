/* memory.c: allocating device memory and pinned host memory, and asking about it. */
#include "core/memory/memory.h"

#include <unistd.h>

#include "acl/entry.h"
#include "core/base/log.h"

#define HUGE_PAGE_SIZE (2 << 20)
#define REGISTERED_ALIGNMENT 4096

static aclError allocate(enum aicpu_memory_kind kind, void **memory, size_t size, bool is_tight)
{
    AICPU_NEED(memory);
    if (size == 0)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the size is 0; ask for at least one byte");
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    return aicpu_memory_allocate(kind, context->device, size, is_tight, memory);
}

/* A policy picks a page size, and the device takes any value. */
aclError aclrtMalloc(void **memory, size_t size, aclrtMemMallocPolicy policy)
{
    AICPU_ENTER_TO_ALLOCATE();
    (void)policy;
    return allocate(AICPU_ON_DEVICE, memory, size, false);
}

aclError aclrtMallocCached(void **memory, size_t size, aclrtMemMallocPolicy policy)
{
    AICPU_ENTER_TO_ALLOCATE();
    (void)policy;
    return allocate(AICPU_ON_DEVICE, memory, size, false);
}

aclError aclrtMallocAlign32(void **memory, size_t size, aclrtMemMallocPolicy policy)
{
    AICPU_ENTER_TO_ALLOCATE();
    (void)policy;
    return allocate(AICPU_ON_DEVICE, memory, size, true);
}

/* The attribute's value, or `otherwise`. */
static uint32_t attribute_of(const aclrtMallocConfig *config, aclrtMallocAttrType type,
                             uint32_t otherwise)
{
    for (size_t i = 0; config && config->attrs && i < config->numAttrs; i++)
        if (config->attrs[i].attr == type)
            return config->attrs[i].value.deviceId;
    return otherwise;
}

aclError aclrtMallocWithCfg(void **memory, size_t size, aclrtMemMallocPolicy policy,
                            aclrtMallocConfig *config)
{
    AICPU_ENTER_TO_ALLOCATE();
    (void)policy;
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    const uint32_t current = (uint32_t)context->device;
    const uint32_t named = attribute_of(config, ACL_RT_MEM_ATTR_DEVICE_ID, current);
    if (named != current)
        return aicpu_fail(ACL_ERROR_RT_INVALID_DEVICEID,
                          "it names device %u, but device %u is current; call aclrtSetDevice first",
                          named, current);
    return allocate(AICPU_ON_DEVICE, memory, size, false);
}

aclError aclrtMallocHost(void **memory, size_t size)
{
    AICPU_ENTER_TO_ALLOCATE();
    return allocate(AICPU_PINNED, memory, size, false);
}

/* Its one attribute asks that a mapping keep the address, as every mapping here does. */
aclError aclrtMallocHostWithCfg(void **memory, uint64_t size, aclrtMallocConfig *config)
{
    AICPU_ENTER_TO_ALLOCATE();
    (void)config;
    return allocate(AICPU_PINNED, memory, size, false);
}

aclError aclrtFree(void *memory)
{
    AICPU_ENTER_TO_ALLOCATE();
    AICPU_NEED(memory);
    return aicpu_memory_free(AICPU_ON_DEVICE, memory);
}

aclError aclrtFreeHost(void *memory)
{
    AICPU_ENTER_TO_ALLOCATE();
    AICPU_NEED(memory);
    return aicpu_memory_free(AICPU_PINNED, memory);
}

/* A task's failure stays for the next synchronize. */
static aclError wait_and_free(enum aicpu_memory_kind kind, void *memory)
{
    AICPU_NEED(memory);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    AICPU_TRY(aicpu_capture_permits(AICPU_WAITS_FOR_CONTEXT, context));
    AICPU_TRY(aicpu_context_wait(context, AICPU_FOR_EVER));
    return aicpu_memory_free(kind, memory);
}

aclError aclrtFreeWithDevSync(void *memory)
{
    AICPU_ENTER();
    return wait_and_free(AICPU_ON_DEVICE, memory);
}

aclError aclrtFreeHostWithDevSync(void *memory)
{
    AICPU_ENTER();
    return wait_and_free(AICPU_PINNED, memory);
}

/* The vendor tells programs to register memory from aclrtMallocHost, so the start of one counts as
 * aligned wherever it lies here. */
static void warn_if_misaligned(const char *memory, const struct aicpu_allocation *allocation)
{
    const size_t excess = (uintptr_t)memory % REGISTERED_ALIGNMENT;
    if (!excess || ((uintptr_t)memory - (uintptr_t)allocation->start) % REGISTERED_ALIGNMENT == 0)
        return;
    const struct aicpu_site *site = aicpu_site_of_call();
    if (aicpu_site_claim_report(site))
        aicpu_log_warning("alignment",
                          "%s gets %p, which is not page-aligned; the device needs a multiple "
                          "of %d, so take the memory from aligned_alloc or aclrtMallocHost\n"
                          "  called at %s",
                          site->name, (const void *)memory, REGISTERED_ALIGNMENT,
                          aicpu_site_place(site));
}

static aclError register_range(void *memory, uint64_t size, uint32_t flags)
{
    AICPU_NEED(memory);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    if (flags & (ACL_HOST_REG_IOMEMORY | ACL_HOST_REG_READONLY))
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                          "these chips register memory only as MAPPED or PINNED");
    if (!flags || flags & ~(ACL_HOST_REG_MAPPED | ACL_HOST_REG_PINNED) || !size ||
        size > PTRDIFF_MAX)
        return aicpu_fail(
            ACL_ERROR_INVALID_PARAM,
            "the size is %ju, and the flags 0x%x; pass the range's size, and MAPPED or PINNED",
            (uintmax_t)size, flags);
    const struct aicpu_allocation allocation = aicpu_memory_find(memory);
    if (allocation.kind == AICPU_ON_DEVICE)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "%p is device memory; register the host's",
                          memory);
    if (allocation.kind == AICPU_PINNED && !allocation.is_registered && flags & ACL_HOST_REG_PINNED)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%p is pinned already; leave ACL_HOST_REG_PINNED out", memory);
    AICPU_TRY(aicpu_memory_register(memory, size, flags & ACL_HOST_REG_MAPPED));
    warn_if_misaligned(memory, &allocation);
    return ACL_SUCCESS;
}

aclError aclrtHostRegister(void *memory, uint64_t size, aclrtHostRegisterType type, void **mapped)
{
    AICPU_ENTER_TO_ALLOCATE();
    AICPU_NEED(mapped);
    AICPU_TRY(register_range(memory, size,
                             type == ACL_HOST_REGISTER_MAPPED ? ACL_HOST_REG_MAPPED : type));
    *mapped = memory;
    return ACL_SUCCESS;
}

aclError aclrtHostRegisterV2(void *memory, uint64_t size, uint32_t flags)
{
    AICPU_ENTER_TO_ALLOCATE();
    return register_range(memory, size, flags);
}

aclError aclrtHostUnregister(void *memory)
{
    AICPU_ENTER_TO_ALLOCATE();
    AICPU_NEED(memory);
    return aicpu_memory_unregister(memory);
}

aclError aclrtHostGetDevicePointer(void *memory, void **mapped, uint32_t flag)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(mapped);
    if (flag)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the flag is %u; it is reserved, so pass 0",
                          flag);
    if (!aicpu_memory_is_mapped(memory))
        return aicpu_fail(ACL_ERROR_HOST_MEMORY_NOT_REGISTERED,
                          "%p is not mapped; register it with ACL_HOST_REG_MAPPED", memory);
    *mapped = memory;
    return ACL_SUCCESS;
}

aclError aclrtPointerGetAttributes(const void *memory, aclrtPtrAttributes *attributes)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(memory);
    AICPU_NEED(attributes);
    static const aclrtMemLocationType types[] = { [AICPU_PAGEABLE] =
                                                      ACL_MEM_LOCATION_TYPE_UNREGISTERED,
                                                  [AICPU_PINNED] = ACL_MEM_LOCATION_TYPE_HOST,
                                                  [AICPU_ON_DEVICE] =
                                                      ACL_MEM_LOCATION_TYPE_DEVICE };
    const struct aicpu_allocation allocation = aicpu_memory_find(memory);
    const bool is_huge = allocation.kind == AICPU_ON_DEVICE && allocation.size > HUGE_PAGE_SIZE / 2;
    *attributes =
        (aclrtPtrAttributes){ .location = { (uint32_t)allocation.device, types[allocation.kind] },
                              .pageSize = is_huge ? HUGE_PAGE_SIZE : (uint32_t)getpagesize() };
    return ACL_SUCCESS;
}

aclError aclrtGetMemInfo(aclrtMemAttr kind, size_t *free_bytes, size_t *total)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(free_bytes);
    AICPU_NEED(total);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    if ((unsigned)kind > ACL_MEM_P2P_HUGE1G)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "%d is no kind of memory; pass ACL_HBM_MEM",
                          (int)kind);
    const bool is_ddr = kind == ACL_DDR_MEM || kind == ACL_DDR_MEM_HUGE ||
                        kind == ACL_DDR_MEM_NORMAL || kind == ACL_DDR_MEM_P2P_HUGE ||
                        kind == ACL_DDR_MEM_P2P_NORMAL;
    const uint64_t used = aicpu_memory_in_use(context->device);
    *total = is_ddr ? 0 : aicpu_settings.chip->memory;
    *free_bytes = used < *total ? *total - used : 0;
    return ACL_SUCCESS;
}

/* Memory is coherent, on these chips as here, so checking the range is all that there is to do. */
static aclError check_coherent(const void *memory, size_t size)
{
    if (!size || aicpu_memory_find(memory).kind != AICPU_ON_DEVICE)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%zu bytes at %p are no range of device memory; pass one", size, memory);
    return ACL_SUCCESS;
}

aclError aclrtMemFlush(void *memory, size_t size)
{
    AICPU_ENTER_ANYWHERE();
    return check_coherent(memory, size);
}

aclError aclrtMemInvalidate(void *memory, size_t size)
{
    AICPU_ENTER_ANYWHERE();
    return check_coherent(memory, size);
}
