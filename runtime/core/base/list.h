/* list.h: intrusive circular lists. A link that is in no list has null pointers. */
#ifndef AICPU_CORE_BASE_LIST_H
#define AICPU_CORE_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

struct aicpu_link {
    struct aicpu_link *next;
    struct aicpu_link *previous;
};

#define LIST_INITIALIZER(list)                                                                     \
    {                                                                                              \
        &(list), &(list)                                                                           \
    }

#define container_of(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

/* The body may remove the current link. */
#define list_for_each(link, list)                                                                  \
    for (struct aicpu_link * (link) = (list)->next, *link##_next = (link)->next; (link) != (list); \
         (link) = link##_next, link##_next = (link)->next)

static inline void list_init(struct aicpu_link *list)
{
    list->next = list->previous = list;
}

static inline bool list_is_empty(const struct aicpu_link *list)
{
    return list->next == list;
}

static inline bool list_is_linked(const struct aicpu_link *link)
{
    return link->next != NULL;
}

static inline void list_insert_after(struct aicpu_link *place, struct aicpu_link *link)
{
    link->previous = place;
    link->next = place->next;
    place->next->previous = link;
    place->next = link;
}

static inline void list_append(struct aicpu_link *list, struct aicpu_link *link)
{
    list_insert_after(list->previous, link);
}

static inline void list_remove(struct aicpu_link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    link->next = link->previous = NULL;
}

#endif
