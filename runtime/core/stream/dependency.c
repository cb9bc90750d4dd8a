#include "core/stream/dependency.h"

#include <search.h>
#include <stdlib.h>

/* Lives while a task is queued to set the key, or a stream waits on it. */
struct key {
    const void *address;
    unsigned waiters;
    struct aicpu_link queues;
};

/* The tasks of one stream that set one key. Lives while it has any. */
struct queue {
    struct aicpu_link link;
    struct aicpu_stream *stream;
    struct aicpu_link setters;
};

struct setter {
    struct aicpu_link link;
    uint64_t number;
};

static void *keys;

static int compare(const void *left, const void *right)
{
    const uintptr_t a = (uintptr_t)((const struct key *)left)->address;
    const uintptr_t b = (uintptr_t)((const struct key *)right)->address;
    return (a > b) - (a < b);
}

static struct key *find_key(const void *address)
{
    struct key *const *node = tfind(&(struct key){ .address = address }, &keys, compare);
    return node ? *node : NULL;
}

static struct key *find_or_add_key(const void *address)
{
    struct key *key = find_key(address);
    if (key || !(key = malloc(sizeof *key)))
        return key;
    *key = (struct key){ .address = address };
    list_init(&key->queues);
    if (tsearch(key, &keys, compare))
        return key;
    free(key);
    return NULL;
}

static struct queue *find_queue(struct key *key, const struct aicpu_stream *stream)
{
    list_for_each(link, &key->queues)
        if (container_of(link, struct queue, link)->stream == stream)
            return container_of(link, struct queue, link);
    return NULL;
}

static struct setter *first_setter(const struct queue *queue)
{
    return container_of(queue->setters.next, struct setter, link);
}

/* A stream that itself waits on the key cannot set it. Frees the key if it is unused. */
static struct aicpu_point choose_setter(struct key *key)
{
    if (!key->waiters && list_is_empty(&key->queues)) {
        tdelete(key, &keys, compare);
        free(key);
        return (struct aicpu_point){ 0 };
    }
    list_for_each(link, &key->queues) {
        const struct queue *queue = container_of(link, struct queue, link);
        if (!key->waiters)
            break;
        if (!queue->stream->suspension.reason || queue->stream->suspension.key != key->address)
            return (struct aicpu_point){ queue->stream, first_setter(queue)->number };
    }
    return (struct aicpu_point){ 0 };
}

struct aicpu_point aicpu_dependency_add_setter(const void *key, struct aicpu_point task)
{
    struct key *entry = find_or_add_key(key);
    if (!entry)
        return (struct aicpu_point){ 0 };
    struct setter *setter = malloc(sizeof *setter);
    struct queue *queue = setter ? find_queue(entry, task.stream) : NULL;
    if (setter && !queue && (queue = malloc(sizeof *queue))) {
        queue->stream = task.stream;
        list_init(&queue->setters);
        list_append(&entry->queues, &queue->link);
    }
    if (queue) {
        setter->number = task.count;
        list_append(&queue->setters, &setter->link);
    } else {
        free(setter);
    }
    return choose_setter(entry);
}

struct aicpu_point aicpu_dependency_remove_setter(const void *key, struct aicpu_point task)
{
    struct key *entry = find_key(key);
    struct queue *queue = entry ? find_queue(entry, task.stream) : NULL;
    struct setter *setter = queue ? first_setter(queue) : NULL;
    if (!setter || setter->number != task.count)
        return (struct aicpu_point){ 0 };
    list_remove(&setter->link);
    free(setter);
    if (list_is_empty(&queue->setters)) {
        list_remove(&queue->link);
        free(queue);
    }
    return choose_setter(entry);
}

struct aicpu_point aicpu_dependency_add_waiter(struct aicpu_stream *stream)
{
    struct key *entry = find_or_add_key(stream->suspension.key);
    if (!entry)
        return (struct aicpu_point){ 0 };
    stream->suspension.is_indexed = true;
    entry->waiters++;
    return choose_setter(entry);
}

struct aicpu_point aicpu_dependency_remove_waiter(struct aicpu_stream *stream)
{
    if (!stream->suspension.is_indexed)
        return (struct aicpu_point){ 0 };
    struct key *entry = find_key(stream->suspension.key);
    stream->suspension.is_indexed = false;
    entry->waiters--;
    return choose_setter(entry);
}
