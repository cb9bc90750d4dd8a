/* copy.c: copying, reducing and filling memory. */
#include "core/memory/copy.h"
#include "acl/entry.h"
#include "core/memory/memory.h"
#include "core/memory/reduce.h"
#include "core/state/observer.h"

#define MAX_2D_WIDTH 5000000
#define MAX_2D_HEIGHT 5242880

/* Where the two ends of a copy lie. */
struct route {
    struct aicpu_allocation to;
    struct aicpu_allocation from;
};

static aclError check_range(bool is_write, const void *start, size_t count,
                            struct aicpu_allocation *found)
{
    const char *role = is_write ? "destination" : "source";
    AICPU_OBSERVE(range_named, start, count, is_write);
    if (!start)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the %s is NULL; pass a valid address", role);
    const struct aicpu_allocation allocation = *found = aicpu_memory_find(start);
    if (allocation.kind == AICPU_PAGEABLE)
        return ACL_SUCCESS;
    const size_t offset = (size_t)((const char *)start - allocation.start);
    if (count > allocation.padded - offset)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the %s is %zu bytes at offset %zu of an allocation of %zu bytes; "
                          "allocate more, or lower the count",
                          role, count, offset, allocation.size);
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

static aclError check_peers(const struct route *route)
{
    const int to = route->to.device;
    const int from = route->from.device;
    if (route->to.kind != AICPU_ON_DEVICE || route->from.kind != AICPU_ON_DEVICE || to == from ||
        aicpu_device_peers[to] >> from & 1 || aicpu_device_peers[from] >> to & 1)
        return ACL_SUCCESS;
    return aicpu_fail(
        ACL_ERROR_INVALID_PARAM,
        "this copies from device %d to device %d; call aclrtDeviceEnablePeerAccess first", from,
        to);
}

static aclError check_copy(const struct aicpu_copy *copy, aclrtMemcpyKind kind, struct route *route)
{
    if ((unsigned)kind > ACL_MEMCPY_INTER_DEVICE_TO_DEVICE)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d is no kind of copy; pass one of the ACL_MEMCPY_ values", (int)kind);
    const size_t gaps = copy->rows - 1;
    AICPU_TRY(check_range(true, copy->destination, gaps * copy->destination_pitch + copy->width,
                          &route->to));
    AICPU_TRY(
        check_range(false, copy->source, gaps * copy->source_pitch + copy->width, &route->from));
    return check_peers(route);
}

static aclError check_direction(aclrtMemcpyKind kind, struct route route)
{
    const bool to_device = route.to.kind == AICPU_ON_DEVICE;
    const bool from_device = route.from.kind == AICPU_ON_DEVICE;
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

/* A blocking copy ignores its kind, which here only tells freed memory from the host's own. */
static aclError check_not_freed(const char *role, const void *address, enum aicpu_memory_kind place,
                                bool is_said_on_device)
{
    if (place == AICPU_PAGEABLE && is_said_on_device && aicpu_memory_was_freed(address))
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the %s, %p, is device memory that has been freed; copy before aclrtFree",
                          role, address);
    return ACL_SUCCESS;
}

static aclError copy_now(const struct aicpu_copy *copy, aclrtMemcpyKind kind)
{
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    AICPU_TRY(aicpu_capture_permits(AICPU_TOUCHES_MEMORY, NULL));
    if (!copy->width || !copy->rows)
        return ACL_SUCCESS;
    struct route route;
    AICPU_TRY(check_copy(copy, kind, &route));
    const bool is_on_device = kind == ACL_MEMCPY_DEVICE_TO_DEVICE;
    AICPU_TRY(check_not_freed("destination", copy->destination, route.to.kind,
                              is_on_device || kind == ACL_MEMCPY_HOST_TO_DEVICE));
    AICPU_TRY(check_not_freed("source", copy->source, route.from.kind,
                              is_on_device || kind == ACL_MEMCPY_DEVICE_TO_HOST));
    return aicpu_copy_now(copy);
}

static aclError copy_on_stream(const struct aicpu_copy *copy, aclrtMemcpyKind kind,
                               aclrtStream handle)
{
    struct aicpu_stream *stream;
    AICPU_TRY(aicpu_need_own_stream(handle, &stream));
    if (!copy->width || !copy->rows)
        return ACL_SUCCESS;
    struct route route;
    AICPU_TRY(check_copy(copy, kind, &route));
    AICPU_TRY(check_direction(kind, route));

    if (kind == ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE)
        return aicpu_copy_submit_staged(stream, copy);
    if (route.to.kind != AICPU_PAGEABLE && route.from.kind != AICPU_PAGEABLE)
        return aicpu_copy_submit(stream, copy);
    AICPU_TRY(aicpu_capture_permits(AICPU_COPIES_PAGEABLE, stream));
    return aicpu_copy_in_order(stream, copy);
}

#define ONE_ROW(to, from, count)                                                                   \
    (&(struct aicpu_copy){ .destination = (to), .source = (from), .width = (count), .rows = 1 })

aclError aclrtMemcpy(void *to, size_t capacity, const void *from, size_t count,
                     aclrtMemcpyKind kind)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_TRY(check_capacity(capacity, count));
    return copy_now(ONE_ROW(to, from, count), kind);
}

aclError aclrtMemcpyAsync(void *to, size_t capacity, const void *from, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream)
{
    AICPU_ENTER();
    AICPU_TRY(check_capacity(capacity, count));
    return copy_on_stream(ONE_ROW(to, from, count), kind, stream);
}

aclError aclrtMemcpyAsyncWithCondition(void *to, size_t capacity, const void *from, size_t count,
                                       aclrtMemcpyKind kind, aclrtStream stream)
{
    AICPU_ENTER();
    AICPU_TRY(check_capacity(capacity, count));
    return copy_on_stream(ONE_ROW(to, from, count), kind, stream);
}

static aclError check_reduction(const struct aicpu_copy *copy)
{
    if (copy->reduction < ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM ||
        copy->reduction > ACL_RT_MEMCPY_SDMA_AUTOMATIC_EQUAL)
        return aicpu_fail(
            ACL_ERROR_INVALID_PARAM,
            "%d is no reduction; pass one of the ACL_RT_MEMCPY_SDMA_AUTOMATIC_ values",
            (int)copy->reduction);
    const size_t size = aicpu_reduce_element_size(copy->type);
    if (!size)
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                          "the device cannot reduce type %d; it takes int8, int16, int32, float16, "
                          "bfloat16 and float",
                          (int)copy->type);
    if (!copy->width ||
        (copy->width | (uintptr_t)copy->destination | (uintptr_t)copy->source) % size)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the size is %zu; it counts bytes, and it and both addresses must be "
                          "multiples of an element's %zu",
                          copy->width, size);
    return ACL_SUCCESS;
}

static aclError check_own_device(const char *role, struct aicpu_allocation allocation, int device)
{
    if (allocation.kind != AICPU_ON_DEVICE || allocation.device != device)
        return aicpu_fail(
            ACL_ERROR_INVALID_PARAM,
            "the %s is not memory of device %d, which the stream is on; copy it there "
            "first",
            role, device);
    return ACL_SUCCESS;
}

aclError aclrtReduceAsync(void *to, const void *from, uint64_t size, aclrtReduceKind kind,
                          aclDataType type, aclrtStream stream, void *reserved)
{
    AICPU_ENTER();
    if (reserved)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the last argument is reserved; pass NULL");
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_own_stream(stream, &found));
    struct aicpu_copy copy = { to, from, size, .rows = 1, .reduction = kind, .type = type };
    AICPU_TRY(check_reduction(&copy));
    struct route route;
    AICPU_TRY(check_range(true, to, size, &route.to));
    AICPU_TRY(check_range(false, from, size, &route.from));
    AICPU_TRY(check_own_device("destination", route.to, found->device));
    AICPU_TRY(check_own_device("source", route.from, found->device));
    if (kind == ACL_RT_MEMCPY_SDMA_AUTOMATIC_EQUAL)
        copy.reduction = 0; /* it only copies */
    return aicpu_copy_submit(found, &copy);
}

static aclError check_2d(const struct aicpu_copy *copy, aclrtMemcpyKind kind,
                         aclrtMemcpyKind last_kind)
{
    if (kind < ACL_MEMCPY_HOST_TO_DEVICE || kind > last_kind)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the kind is %d; a 2D copy goes between host and device, or on a stream "
                          "within the device",
                          (int)kind);
    const size_t most_pitch = PTRDIFF_MAX / MAX_2D_HEIGHT;
    if (copy->width > MAX_2D_WIDTH || copy->rows > MAX_2D_HEIGHT ||
        copy->destination_pitch > most_pitch || copy->source_pitch > most_pitch)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the copy is too large; it has at most %d rows of %d bytes",
                          MAX_2D_HEIGHT, MAX_2D_WIDTH);
    if (copy->width > copy->destination_pitch || copy->width > copy->source_pitch)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the width, %zu, is more than a pitch; check the order of the arguments",
                          copy->width);
    return ACL_SUCCESS;
}

aclError aclrtMemcpy2d(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, aclrtMemcpyKind kind)
{
    AICPU_ENTER_ANYWHERE();
    const struct aicpu_copy copy = { to, from, width, height, to_pitch, from_pitch, .pattern = 0 };
    AICPU_TRY(check_2d(&copy, kind, ACL_MEMCPY_DEVICE_TO_HOST));
    return copy_now(&copy, kind);
}

aclError aclrtMemcpy2dAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                            size_t width, size_t height, aclrtMemcpyKind kind, aclrtStream stream)
{
    AICPU_ENTER();
    const struct aicpu_copy copy = { to, from, width, height, to_pitch, from_pitch, .pattern = 0 };
    AICPU_TRY(check_2d(&copy, kind, ACL_MEMCPY_DEVICE_TO_DEVICE));
    return copy_on_stream(&copy, kind, stream);
}

/* With no stream, it acts at once. */
static aclError fill(void *to, size_t capacity, uint32_t pattern, size_t count,
                     struct aicpu_stream *stream)
{
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    if (!stream)
        AICPU_TRY(aicpu_capture_permits(AICPU_TOUCHES_MEMORY, NULL));
    if (count == 0)
        return ACL_SUCCESS;
    AICPU_TRY(check_capacity(capacity, count));
    struct aicpu_allocation allocation;
    AICPU_TRY(check_range(true, to, count, &allocation));
    if (allocation.kind == AICPU_PAGEABLE)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%p is in no live block from aclrtMalloc or aclrtMallocHost; use memset "
                          "for other memory",
                          to);
    const struct aicpu_copy copy = {
        .destination = to, .width = count, .rows = 1, .pattern = pattern
    };
    return stream ? aicpu_copy_submit(stream, &copy) : aicpu_copy_now(&copy);
}

static uint32_t pattern_of_byte(int32_t value)
{
    return (uint8_t)value * UINT32_C(0x01010101);
}

static size_t bytes_of_words(size_t count)
{
    return count > SIZE_MAX / sizeof(uint32_t) ? SIZE_MAX : count * sizeof(uint32_t);
}

aclError aclrtMemset(void *to, size_t capacity, int32_t value, size_t count)
{
    AICPU_ENTER_ANYWHERE();
    return fill(to, capacity, pattern_of_byte(value), count, NULL);
}

aclError aclrtMemsetAsync(void *to, size_t capacity, int32_t value, size_t count,
                          aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_own_stream(stream, &found));
    return fill(to, capacity, pattern_of_byte(value), count, found);
}

aclError aclrtMemsetD32(void *to, size_t capacity, uint32_t value, size_t words)
{
    AICPU_ENTER_ANYWHERE();
    return fill(to, capacity, value, bytes_of_words(words), NULL);
}

aclError aclrtMemsetD32Async(void *to, size_t capacity, uint32_t value, size_t words,
                             aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_own_stream(stream, &found));
    return fill(to, capacity, value, bytes_of_words(words),
                aicpu_memory_find(to).kind == AICPU_PINNED ? NULL : found);
}
