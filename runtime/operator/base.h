/* base.h: what all of the operator library shares: the runtime's services, and memory. */
#ifndef AICPU_OPERATOR_LIBRARY_BASE_H
#define AICPU_OPERATOR_LIBRARY_BASE_H

#include <operator/aicpu_operator_abi.h>

#include "core/operator_services.h"
#include "core/services.h"

/* The KERNEL_STATUS values that the library itself returns. */
enum {
    OP_OK = 0,
    OP_PARAM_INVALID = 1,
    OP_INNER_ERROR = 2
};

static inline const struct aicpu_services *op_core(void)
{
    return aicpu_abi_services();
}

static inline const struct aicpu_operator_services *op_services(void)
{
    return aicpu_abi_services()->operators;
}

#define OP_OBSERVE(hook, ...)                                                                      \
    do {                                                                                           \
        for (const struct aicpu_observer *observer = *op_services()->observers; observer;          \
             observer = observer->next)                                                            \
            if (observer->hook)                                                                    \
                observer->hook(__VA_ARGS__);                                                       \
    } while (0)

/* A kernel may be cancelled anywhere, and its node is freed afterwards. So code that leaves an
 * object half changed does so between these two, which may nest. */
static inline void op_begin_change(void)
{
    op_core()->cancel_disable();
}

static inline void op_end_change(void)
{
    op_core()->cancel_enable();
}

/* When memory runs out, these fail the running kernel, or else end the process. */
__attribute__((returns_nonnull)) void *op_allocate(size_t size); /* zeroed */
__attribute__((returns_nonnull)) void *op_duplicate(const void *bytes, size_t size);

/* Makes room for one more element in an array that only this function has grown. */
__attribute__((returns_nonnull)) void *op_grow(void *array, size_t count, size_t element_size);

/* Replaces a string that is NULL or on the heap with a copy of `text`. */
void op_set_text(char **string, const char *text);

#endif
