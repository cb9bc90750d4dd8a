/* base.h: what all of the checker shares: the runtime's services, one lock, and memory. */
#ifndef AICPU_CHECK_BASE_H
#define AICPU_CHECK_BASE_H

#include "core/services.h"

/* Begins the definition of a function that instrumented code calls. */
#define CHECK_HOOK(type, name, ...)                                                                \
    __attribute__((visibility("default"))) type name(__VA_ARGS__);                                 \
    type name(__VA_ARGS__)

#define CHECK_CALLER ((uintptr_t)__builtin_return_address(0))
#define CHECK_MIX UINT64_C(0x9E3779B97F4A7C15)

/* NULL if the checker is off. */
extern const struct aicpu_services *check_core;

/* Guards all that is not marked otherwise, and is the innermost of the runtime's locks. Returns
 * false, without it, if this thread has it already or the checker is off. */
bool check_lock(void);
void check_unlock(void);

/* Runs the statement that follows under the lock, if that can be had. It must not jump out. */
#define CHECK_LOCKED                                                                               \
    for (bool is_locked = check_lock(); is_locked; check_unlock(), is_locked = false)

/* Holds the lock across several steps that each take it, and that cannot fault. */
bool check_begin_batch(void);
void check_end_batch(void);

/* For a tree of tsearch whose keys are the pointers themselves. */
int check_compare_addresses(const void *left, const void *right);

/* These end the process when memory runs out: a check with gaps would pass wrong programs. */
void *check_allocate(size_t size); /* zeroed */
void *check_resize(void *block, size_t size);
void *check_reserve(size_t size); /* address space, zeroed on first touch */

#endif
