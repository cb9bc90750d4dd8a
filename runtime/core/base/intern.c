#include "core/base/intern.h"

#include <stdatomic.h>
#include <stdlib.h>

static _Atomic(struct kept *) kept_nodes;

struct kept {
    struct kept *next;
    void *node;
};

void *aicpu_intern(const void *key, void **root, int (*compare)(const void *, const void *))
{
    void *node = tsearch(key, root, compare);
    struct kept *kept = node && *(void **)node == key ? malloc(sizeof *kept) : NULL;
    /* Pairs with itself; nothing reads the list. */
    if (kept)
        *kept = (struct kept){ atomic_exchange(&kept_nodes, kept), node };
    return node;
}
