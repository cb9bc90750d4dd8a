#include "check/observe/tensor_copies.h"

#include <stdlib.h>
#include <string.h>

#include "check/detect/release.h"
#include "check/order/thread.h"
#include "check/shadow/arena.h"
#include "check/shadow/tensors.h"
#include "core/operator_services.h"

#define ALIGNMENT 64

struct check_tensor_copy {
    struct check_tensor_copy *next;
    struct check_allocation *allocation;
    char *home;
    char before[]; /* the bytes as they were copied in */
};

static bool copy_guarded(void *to, const void *from, size_t size)
{
    return check_services->operators->copy_guarded(to, from, size);
}

static void free_allocation(struct check_allocation *allocation)
{
    CHECK_LOCKED
    {
        struct check_epoch *now = check_actor_epoch(check_acting_thread()->actor);
        check_allocation_free(allocation, (struct check_access_record){ .epoch = now });
        check_arena_retire(allocation);
    }
}

/* Tests of an operator's own checks pass shapes that are far larger than their buffers. Returns
 * NULL for such a buffer if it cannot be read. */
static struct check_tensor_copy *copy_in(char *home, size_t size, const struct aicpu_site *site)
{
    struct check_allocation *allocation = NULL;
    CHECK_LOCKED
    allocation = check_allocation_new(CHECK_ARGUMENTS, CHECK_ON_DEVICE, size, ALIGNMENT, site);
    if (!allocation)
        return NULL;
    if (!copy_guarded((void *)allocation->start, home, size)) {
        free_allocation(allocation);
        return NULL;
    }
    struct check_tensor_copy *copy = check_resize(NULL, sizeof *copy + size);
    copy->allocation = allocation;
    copy->home = home;
    memcpy(copy->before, (void *)allocation->start, size);
    return copy;
}

static bool is_on_host(const struct aicpu_tensor_run *tensor)
{
    bool is_on_device = false;
    CHECK_LOCKED
    {
        const uintptr_t address = (uintptr_t)tensor->data;
        const struct check_allocation *allocation =
            check_in_arena(address) ? check_allocation_near(address) : NULL;
        is_on_device =
            allocation && (allocation->kind != CHECK_FROM_MALLOC ||
                           allocation->memory_kind == CHECK_ON_DEVICE || allocation->freed.epoch);
    }
    return tensor->data && !is_on_device;
}

static int compare_addresses(const void *left, const void *right)
{
    return check_compare_addresses((*(struct aicpu_tensor_run *const *)left)->data,
                                   (*(struct aicpu_tensor_run *const *)right)->data);
}

/* Returns how many of the sorted tensors overlap, from the first on. Their size together is unknown
 * if that of one of them is. */
static size_t find_group(struct aicpu_tensor_run *const *sorted, size_t count, size_t *size)
{
    size_t members = 0;
    bool is_bounded = true;
    for (*size = 0; members < count; members++) {
        const struct aicpu_tensor_run *tensor = sorted[members];
        const size_t offset = (uintptr_t)tensor->data - (uintptr_t)sorted[0]->data;
        if (offset && offset >= *size)
            break;
        if (tensor->size >= CHECK_ARENA_SIZE)
            is_bounded = false;
        else if (offset + tensor->size > *size)
            *size = offset + tensor->size;
    }
    if (!is_bounded)
        *size = AICPU_UNKNOWN_SIZE;
    return members;
}

struct check_tensor_copy *check_copy_tensors_in(struct aicpu_operator_run *run,
                                                const struct aicpu_site *site)
{
    const size_t entry_size = sizeof(struct aicpu_tensor_run *);
    struct aicpu_tensor_run **sorted = check_allocate((run->tensor_count + 1) * entry_size);
    size_t count = 0;
    for (size_t i = 0; i < run->tensor_count; i++)
        if (is_on_host(&run->tensors[i]))
            sorted[count++] = &run->tensors[i];
    qsort(sorted, count, entry_size, compare_addresses);

    struct check_tensor_copy *copies = NULL;
    for (size_t first = 0, members; first < count; first += members) {
        size_t size;
        members = find_group(sorted + first, count - first, &size);
        struct check_tensor_copy *copy =
            size == AICPU_UNKNOWN_SIZE ? NULL : copy_in(sorted[first]->data, size, site);
        if (!copy)
            continue;
        for (size_t i = first; i < first + members; i++)
            sorted[i]->data = (char *)copy->allocation->start + (sorted[i]->data - copy->home);
        copy->next = copies;
        copies = copy;
    }
    free(sorted);
    return copies;
}

/* Only what has changed goes back: an input may be read-only, or shorter than its shape says. */
static void write_back(const struct check_tensor_copy *copy)
{
    const char *after = (const char *)copy->allocation->start;
    size_t begin = 0;
    size_t end = copy->allocation->size;
    while (begin < end && after[begin] == copy->before[begin])
        begin++;
    while (begin < end && after[end - 1] == copy->before[end - 1])
        end--;
    if (!copy_guarded(copy->home + begin, after + begin, end - begin))
        check_services->operators->run_mark_failed(
            "it wrote to a tensor at %p, whose buffer is read-only or too short",
            (void *)copy->home);
}

void check_copy_tensors_out(struct check_tensor_copy *copies)
{
    while (copies) {
        struct check_tensor_copy *copy = copies;
        copies = copy->next;
        write_back(copy);
        free_allocation(copy->allocation);
        free(copy);
    }
}
