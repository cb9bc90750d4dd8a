#include "operator/base.h"

#include <stdlib.h>
#include <string.h>

static void *need(void *block)
{
    if (block)
        return block;
    if (op_core()->run_current())
        op_core()->run_fail("the host has no memory left for it");
    op_core()->log_error("memory", "the host has no memory left for an operator's description");
    abort();
}

void *op_allocate(size_t size)
{
    return need(calloc(1, size ? size : 1));
}

void *op_duplicate(const void *bytes, size_t size)
{
    void *copy = need(malloc(size ? size : 1));
    return size ? memcpy(copy, bytes, size) : copy;
}

/* The capacity doubles whenever the count reaches a power of two, so it need not be stored. */
void *op_grow(void *array, size_t count, size_t element_size)
{
    return count & (count - 1) ? array
                               : need(reallocarray(array, count ? 2 * count : 1, element_size));
}

void op_set_text(char **string, const char *text)
{
    op_begin_change();
    char *copy = op_duplicate(text, strlen(text) + 1);
    free(*string);
    *string = copy;
    op_end_change();
}
