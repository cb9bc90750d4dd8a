/* base.h: what every part of the checker needs: the runtime's services, and memory of its own. */
#ifndef AICPU_CHECK_BASE_BASE_H
#define AICPU_CHECK_BASE_BASE_H

#include "core/services.h"

/* Begins the definition of an exported function that instrumented code calls. */
#define CHECK_HOOK(type, name, ...)                                                                \
    __attribute__((visibility("default"))) type name(__VA_ARGS__);                                 \
    type name(__VA_ARGS__)

/* Inside a hook: the address in the program from which the hook was called. */
#define CHECK_CALLER ((uintptr_t)__builtin_return_address(0))

/* The multiplier of Fibonacci hashing: 2^64 divided by the golden ratio. */
#define CHECK_MIX UINT64_C(0x9E3779B97F4A7C15)

/* The runtime's functions. NULL if the checker could not attach to the runtime, and so is off. */
extern const struct aicpu_services *check_services;

/* The comparison for a tsearch() tree whose keys are the pointers themselves. */
int check_compare_addresses(const void *left, const void *right);

/* These three end the process when memory runs out, because a checker that carried on without its
 * data would let wrong programs pass. */
void *check_allocate(size_t size); /* zeroed */
void *check_resize(void *memory, size_t size);
void *check_reserve(size_t size); /* address space, zeroed on first touch */

#endif
