/* copy.c: copying and filling memory. */
#include <string.h>

#include "acl/entry.h"
#include "core/copy.h"
#include "core/memory.h"

/* Where the two ends of a copy lie. */
struct route {
    enum aicpu_place to;
    enum aicpu_place from;
};

static aclError check_range(const char *role, const void *start, size_t count,
                            enum aicpu_place *place)
{
    if (!start)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the %s is NULL; pass a valid address", role);
    const struct aicpu_allocation block = aicpu_memory_find(start);
    *place = block.place;
    if (block.place == AICPU_PAGEABLE)
        return ACL_SUCCESS;
    const size_t offset = (size_t)((const char *)start - block.start);
    if (count > block.padded - offset)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the %s is %zu bytes at offset %zu of an allocation of %zu bytes; "
                          "allocate more, or lower the count",
                          role, count, offset, block.size);
    return ACL_SUCCESS;
}

static aclError check_capacity(size_t capacity, size_t count)
{
    if (count > capacity)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the count, %zu, is more than the destination's capacity, %zu; check the "
                          "order of the arguments",
                          count, capacity);
    return ACL_SUCCESS;
}

static aclError check_copy(const struct aicpu_copy *copy, size_t capacity, aclrtMemcpyKind kind,
                           struct route *route)
{
    if ((unsigned)kind > ACL_MEMCPY_INTER_DEVICE_TO_DEVICE)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d is no kind of copy; pass one of the ACL_MEMCPY_ values", (int)kind);
    AICPU_TRY(check_capacity(capacity, copy->size));
    AICPU_TRY(check_range("destination", copy->destination, copy->size, &route->to));
    return check_range("source", copy->source, copy->size, &route->from);
}

static aclError check_direction(aclrtMemcpyKind kind, struct route route)
{
    const bool to_device = route.to == AICPU_ON_DEVICE;
    const bool from_device = route.from == AICPU_ON_DEVICE;
    if (kind == ACL_MEMCPY_HOST_TO_HOST ||
        (kind == ACL_MEMCPY_DEFAULT && !to_device && !from_device))
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                          "a stream cannot copy from host to host; use aclrtMemcpy");

    const bool says_to_device = kind != ACL_MEMCPY_DEVICE_TO_HOST;
    const bool says_from_device =
        kind != ACL_MEMCPY_HOST_TO_DEVICE && kind != ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE;
    if (kind == ACL_MEMCPY_DEFAULT ||
        (says_to_device == to_device && says_from_device == from_device))
        return ACL_SUCCESS;
    static const char *const side[] = { "host", "device" };
    return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                      "the kind says %s to %s, but the addresses say %s to %s; check that the "
                      "destination comes first, and that device memory has not been freed",
                      side[says_from_device], side[says_to_device], side[from_device],
                      side[to_device]);
}

/* A blocking copy ignores its kind, which here only tells a freed block from the host's own. */
static aclError check_not_freed(const char *role, const void *address, enum aicpu_place place,
                                bool is_said_on_device)
{
    if (place == AICPU_PAGEABLE && is_said_on_device && aicpu_memory_was_freed(address))
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the %s, %p, is device memory that has been freed; copy before aclrtFree",
                          role, address);
    return ACL_SUCCESS;
}

aclError aclrtMemcpy(void *to, size_t capacity, const void *from, size_t count,
                     aclrtMemcpyKind kind)
{
    AICPU_ENTER();
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    if (count == 0)
        return ACL_SUCCESS;
    const struct aicpu_copy copy = { to, from, count };
    struct route route;
    AICPU_TRY(check_copy(&copy, capacity, kind, &route));
    const bool is_on_device = kind == ACL_MEMCPY_DEVICE_TO_DEVICE;
    AICPU_TRY(check_not_freed("destination", to, route.to,
                              is_on_device || kind == ACL_MEMCPY_HOST_TO_DEVICE));
    AICPU_TRY(check_not_freed("source", from, route.from,
                              is_on_device || kind == ACL_MEMCPY_DEVICE_TO_HOST));
    return aicpu_copy_now(&copy);
}

aclError aclrtMemcpyAsync(void *to, size_t capacity, const void *from, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *target;
    AICPU_TRY(aicpu_need_own_stream(stream, &target));
    if (count == 0)
        return ACL_SUCCESS;
    const struct aicpu_copy copy = { to, from, count };
    struct route route;
    AICPU_TRY(check_copy(&copy, capacity, kind, &route));
    AICPU_TRY(check_direction(kind, route));

    if (kind == ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE)
        return aicpu_copy_submit_staged(target, &copy);
    if (route.to == AICPU_PAGEABLE || route.from == AICPU_PAGEABLE)
        return aicpu_copy_in_order(target, &copy);
    return aicpu_copy_submit(target, &copy);
}

aclError aclrtMemset(void *to, size_t capacity, int32_t value, size_t count)
{
    AICPU_ENTER();
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    if (count == 0)
        return ACL_SUCCESS;
    AICPU_TRY(check_capacity(capacity, count));
    enum aicpu_place place;
    AICPU_TRY(check_range("destination", to, count, &place));
    if (place == AICPU_PAGEABLE)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%p is in no live block from aclrtMalloc or aclrtMallocHost; use memset "
                          "for other memory",
                          to);
    memset(to, value, count);
    return ACL_SUCCESS;
}
