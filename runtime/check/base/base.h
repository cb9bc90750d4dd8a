/* base.h: what all of the checker shares: the runtime's services, one lock, and memory. */
#ifndef AICPU_CHECK_BASE_BASE_H
#define AICPU_CHECK_BASE_BASE_H

#include "core/services.h"

/* Begins the definition of a function that instrumented code calls. */
#define CHECK_HOOK(type, name, ...)                                                                \
    __attribute__((visibility("default"))) type name(__VA_ARGS__);                                 \
    type name(__VA_ARGS__)

#define CHECK_CALLER ((uintptr_t)__builtin_return_address(0))
#define CHECK_MIX UINT64_C(0x9E3779B97F4A7C15)

/* NULL if the checker is off. */
extern const struct aicpu_services *check_services;

/* For a tree of tsearch whose keys are the pointers themselves. */
int check_compare_addresses(const void *left, const void *right);

/* These end the process when memory runs out: a check with gaps would pass wrong programs. */
void *check_allocate(size_t size); /* zeroed */
void *check_resize(void *memory, size_t size);
void *check_reserve(size_t size); /* address space, zeroed on first touch */

#endif
