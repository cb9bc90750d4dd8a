#include "core/state/handle.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/tuning.h"
#include "core/state/error.h"
#include "core/state/observer.h"

#define TAG_SHIFT 56

static struct aicpu_object *grow(struct aicpu_table *table)
{
    /* Relaxed: only holders of the table's lock write it. */
    const uint32_t index = atomic_load_explicit(&table->count, memory_order_relaxed);
    if (index >> AICPU_HANDLE_INDEX_BITS)
        return NULL;
    struct aicpu_object ***page = &table->pages[index / AICPU_HANDLE_PAGE_SIZE];
    if (!*page)
        *page = calloc(AICPU_HANDLE_PAGE_SIZE, sizeof(struct aicpu_object *));
    void *memory;
    if (!*page || posix_memalign(&memory, AICPU_APART, table->kind->size) != 0)
        return NULL;

    struct aicpu_object *object = memset(memory, 0, table->kind->size);
    object->index = index;
    if (table->kind->construct)
        table->kind->construct(object);
    (*page)[index % AICPU_HANDLE_PAGE_SIZE] = object;
    /* Release: pairs with aicpu_table_find(). */
    atomic_store_explicit(&table->count, index + 1, memory_order_release);
    return object;
}

struct aicpu_object *aicpu_table_take(struct aicpu_table *table)
{
    pthread_mutex_lock(&table->lock);
    struct aicpu_object *object = table->free;
    if (object)
        table->free = object->next_free;
    else
        object = grow(table);
    pthread_mutex_unlock(&table->lock);
    return object;
}

void *aicpu_table_publish(const struct aicpu_table *table, struct aicpu_object *object)
{
    const uintptr_t bits = (uintptr_t)table->kind->tag << TAG_SHIFT |
                           (uintptr_t)++object->generation << AICPU_HANDLE_INDEX_BITS |
                           object->index;
    void *handle = (void *)bits; // NOLINT(performance-no-int-to-ptr): never followed
    AICPU_OBSERVE(handle_made, table, object);
    /* Release: pairs with aicpu_handle_of(). */
    atomic_store_explicit(&object->handle, handle, memory_order_release);
    return handle;
}

bool aicpu_table_revoke(struct aicpu_object *object, void *handle)
{
    /* Pairs with itself: it picks one destroyer. */
    return handle && atomic_compare_exchange_strong(&object->handle, &handle, NULL);
}

void aicpu_table_give_back(struct aicpu_table *table, struct aicpu_object *object)
{
    pthread_mutex_lock(&table->lock);
    object->next_free = table->free;
    table->free = object;
    pthread_mutex_unlock(&table->lock);
}

aclError aicpu_table_explain(const struct aicpu_table *table, const void *handle)
{
    const struct aicpu_table_kind *kind = table->kind;
    if (!handle)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the %s is NULL; get one from %s", kind->noun,
                          kind->maker);
    if ((uintptr_t)handle >> TAG_SHIFT == kind->tag)
        return aicpu_fail(ACL_ERROR_RT_INVALID_HANDLE,
                          "the %s has been destroyed; get a new one from %s", kind->noun,
                          kind->maker);
    return aicpu_fail(ACL_ERROR_RT_INVALID_HANDLE, "%p is no %s; pass a value that %s gave", handle,
                      kind->noun, kind->maker);
}
