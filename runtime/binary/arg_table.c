/* arg_table.c: recycles argument lists that have been launched, oldest first. When there are too
 * many, a new list takes the memory of the oldest. A list that has been launched again in the
 * meantime counts as new instead: this is the "second chance" policy of page replacement. */
#include "binary/arg_table.h"

#include "core/base/list.h"
#include "core/fault/guarded_run.h"
#include "core/state/error.h"
#include "core/state/handle.h"

#define TAG 0xB3

enum recency {
    NOT_LAUNCHED,
    LAUNCHED,
    LAUNCHED_AGAIN
};

struct entry {
    struct aicpu_object object;
    struct aicpu_link in_queue;
    _Atomic(enum recency) recency; /* pairs with itself; it changes only under the lock */
    struct aicpu_arg_list list;
};

static const struct aicpu_table_kind kind = {
    .noun = "argument list",
    .maker = "aclrtKernelArgsInit",
    .tag = TAG,
    .size = sizeof(struct entry),
};

static struct aicpu_table table = AICPU_TABLE_INITIALIZER(&kind);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct aicpu_link queue = LIST_INITIALIZER(queue);
static size_t queue_length;

/* Returns NULL while the queue has room. Needs the lock. */
static struct entry *evict(void)
{
    while (queue_length > AICPU_KEPT_ARG_LISTS) {
        struct entry *oldest = container_of(queue.next, struct entry, in_queue);
        list_remove(&oldest->in_queue);
        if (oldest->recency == LAUNCHED) {
            queue_length--;
            aicpu_table_revoke(&oldest->object, aicpu_handle_of(&oldest->object));
            aicpu_arg_list_free(&oldest->list);
            return oldest;
        }
        oldest->recency = LAUNCHED;
        list_append(&queue, &oldest->in_queue);
    }
    return NULL;
}

aclError aicpu_arg_table_add(void **handle)
{
    pthread_mutex_lock(&lock);
    struct entry *entry = evict();
    pthread_mutex_unlock(&lock);
    if (!entry)
        entry = (struct entry *)aicpu_table_take(&table);
    if (!entry)
        return aicpu_fail_no_memory("an argument list");
    entry->recency = NOT_LAUNCHED;
    aicpu_arg_list_init(&entry->list, NULL, 0);
    *handle = aicpu_table_publish(&table, &entry->object);
    return ACL_SUCCESS;
}

static bool holds_list(const void *memory)
{
    const void *self;
    return memory && aicpu_copy_guarded(&self, memory, sizeof self) && self == memory;
}

aclError aicpu_need_arg_list(void *handle, struct aicpu_arg_list **list)
{
    struct entry *entry = (struct entry *)aicpu_table_find(&table, handle);
    *list = entry ? &entry->list : handle;
    if (entry)
        return ACL_SUCCESS;
    if ((uintptr_t)handle >> 56 == TAG)
        return aicpu_fail(ACL_ERROR_RT_INVALID_HANDLE,
                          "the argument list is gone, because %d newer ones have been launched "
                          "since its last launch; make it again, or keep it in memory of your own "
                          "with aclrtKernelArgsInitByUserMem",
                          AICPU_KEPT_ARG_LISTS);
    return holds_list(handle) ? ACL_SUCCESS : aicpu_table_refuse(&table, handle);
}

void aicpu_arg_table_note_launch(struct aicpu_arg_list *list)
{
    if (!list->owns_memory)
        return;
    struct entry *entry = container_of(list, struct entry, list);
    if (entry->recency == LAUNCHED_AGAIN)
        return;
    pthread_mutex_lock(&lock);
    if (entry->recency == NOT_LAUNCHED) {
        list_append(&queue, &entry->in_queue);
        queue_length++;
    }
    entry->recency = entry->recency == NOT_LAUNCHED ? LAUNCHED : LAUNCHED_AGAIN;
    pthread_mutex_unlock(&lock);
}
