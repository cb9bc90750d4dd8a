/* securec.c: memcpy_s, memmove_s and memset_s. */
#include <securec.h>

#include <stdbool.h>
#include <stdint.h>

static errno_t check_destination(const void *to, size_t capacity)
{
    if (capacity == 0 || capacity > SECUREC_MEM_MAX_LEN)
        return ERANGE;
    return to ? EOK : EINVAL;
}

static bool overlap_in_part(const void *to, const void *from, size_t count)
{
    const uintptr_t distance = (uintptr_t)to - (uintptr_t)from;
    return distance != 0 && (distance < count || -distance < count);
}

static errno_t reset(void *to, size_t capacity, errno_t error)
{
    memset(to, 0, capacity);
    return error;
}

static errno_t copy(void *to, size_t capacity, const void *from, size_t count, bool may_overlap)
{
    const errno_t error = check_destination(to, capacity);
    if (error)
        return error;
    if (!from)
        return reset(to, capacity, EINVAL_AND_RESET);
    if (count > capacity)
        return reset(to, capacity, ERANGE_AND_RESET);
    if (!may_overlap && overlap_in_part(to, from, count))
        return reset(to, capacity, EOVERLAP_AND_RESET);
    memmove(to, from, count);
    return EOK;
}

errno_t memcpy_s(void *to, size_t capacity, const void *from, size_t count)
{
    return copy(to, capacity, from, count, false);
}

errno_t memmove_s(void *to, size_t capacity, const void *from, size_t count)
{
    return copy(to, capacity, from, count, true);
}

errno_t memset_s(void *to, size_t capacity, int value, size_t count)
{
    const errno_t error = check_destination(to, capacity);
    if (error)
        return error;
    memset(to, value, count < capacity ? count : capacity);
    return count > capacity ? ERANGE_AND_RESET : EOK;
}
