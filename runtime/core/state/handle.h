/* handle.h: the opaque values that name streams, events and contexts.
 *
 * A handle is a table's tag, a generation and an index, never an address. Objects are recycled
 * within their table and never freed, so any value can be looked up without a lock, and a pointer
 * to an object stays safe to follow even when another thread destroys it.
 */
#ifndef AICPU_CORE_STATE_HANDLE_H
#define AICPU_CORE_STATE_HANDLE_H

#include <acl/acl_base.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AICPU_HANDLE_INDEX_BITS 24
#define AICPU_HANDLE_PAGE_SIZE 4096
#define AICPU_HANDLE_PAGES ((1 << AICPU_HANDLE_INDEX_BITS) / AICPU_HANDLE_PAGE_SIZE)

_Static_assert(sizeof(void *) == 8, "handles need 64 bits");

/* The first member of whatever a table holds. */
struct aicpu_object {
    _Atomic(void *) handle; /* NULL unless the object is live */
    uint32_t index;
    uint32_t generation;
    struct aicpu_object *next_free;
};

struct aicpu_table_kind {
    const char *noun;
    const char *maker; /* the function that gives such handles */
    uint8_t tag;       /* a top byte that no address has */
    size_t size;
    void (*construct)(struct aicpu_object *object); /* once for each piece of memory, zeroed */
};

struct aicpu_table {
    const struct aicpu_table_kind *kind;
    pthread_mutex_t lock;
    _Atomic uint32_t count;
    struct aicpu_object *free;
    struct aicpu_object **pages[AICPU_HANDLE_PAGES];
};

#define AICPU_TABLE_INITIALIZER(table_kind)                                                        \
    {                                                                                              \
        .kind = (table_kind), .lock = PTHREAD_MUTEX_INITIALIZER                                    \
    }

/* Takes an object, as its last user left it, that has no handle yet; NULL if none can be had. */
struct aicpu_object *aicpu_table_take(struct aicpu_table *table);

/* Gives the object a handle, through which other threads may then find it. */
void *aicpu_table_publish(const struct aicpu_table *table, struct aicpu_object *object);

/* Ends the handle. Of several threads that try, one gets true. */
bool aicpu_table_revoke(struct aicpu_object *object, void *handle);

/* Returns an object that has no handle, for reuse. */
void aicpu_table_give_back(struct aicpu_table *table, struct aicpu_object *object);

/* Records why the handle is not found. */
__attribute__((cold)) aclError aicpu_table_explain(const struct aicpu_table *table,
                                                   const void *handle);

/* The same, in a form that shows the compiler and the analyzer that it never succeeds. */
static inline aclError aicpu_table_refuse(const struct aicpu_table *table, const void *handle)
{
    const aclError error = aicpu_table_explain(table, handle);
    if (error == ACL_SUCCESS)
        __builtin_unreachable();
    return error;
}

static inline void *aicpu_handle_of(const struct aicpu_object *object)
{
    /* Acquire: pairs with aicpu_table_publish(), so the object's fields are seen as set up. */
    return atomic_load_explicit(&object->handle, memory_order_acquire);
}

/* The object with this index, whether it is live or not. NULL after the last one. */
static inline struct aicpu_object *aicpu_table_at(const struct aicpu_table *table, uintptr_t index)
{
    /* Acquire: pairs with the store in grow(), which fills the entry first. */
    return index < atomic_load_explicit(&table->count, memory_order_acquire)
               ? table->pages[index / AICPU_HANDLE_PAGE_SIZE][index % AICPU_HANDLE_PAGE_SIZE]
               : NULL;
}

/* The live object with this handle, or NULL. */
static inline struct aicpu_object *aicpu_table_find(const struct aicpu_table *table,
                                                    const void *handle)
{
    const uintptr_t index = (uintptr_t)handle & ((1U << AICPU_HANDLE_INDEX_BITS) - 1);
    struct aicpu_object *object = handle ? aicpu_table_at(table, index) : NULL;
    return object && aicpu_handle_of(object) == handle ? object : NULL;
}

#endif
