/* undefined_hooks.h: how undefined data passes between the AI Core library, which follows it
 * through a core's local memory, and the checker, which follows it through global memory and
 * reports it. */
#ifndef AICPU_CORE_UNDEFINED_HOOKS_H
#define AICPU_CORE_UNDEFINED_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Says why a byte is undefined, and is 0 for one that is defined. The checker gives out these
 * numbers, and they stay valid in all cores and all later kernels. */
typedef uint16_t aicpu_cause;

/* This bit is added to the cause of a value that has been clamped. Such a value is still undefined,
 * but is safe as an index. */
#define AICPU_CAUSE_CLAMPED 0x8000U

/* The checker never gives out this number. */
#define AICPU_CAUSE_RESERVED 0x7FFFU

enum aicpu_cause_kind {
    AICPU_UNWRITTEN_LOCAL,  /* a call has read local memory that nothing had written */
    AICPU_UNWRITTEN_GLOBAL, /* the same for global memory */
    AICPU_PAST_ALLOCATION,  /* a call has read the padding at the end of an allocation */
    AICPU_LEFT_UNDEFINED,   /* a call has written padding or scratch */
};

/* The call of the AI Core API that is running. */
struct aicpu_core_call {
    const char *name;
    uintptr_t code; /* its return address in the kernel; 0 stands for a native task */
};

enum aicpu_use_kind {
    AICPU_USE_AS_SCALAR,
    AICPU_USE_AS_INDEX,
    AICPU_USE_AS_PATTERN, /* of GatherMask, whose last results a right kernel may ignore */
    AICPU_USE_IN_ATOMIC,
    AICPU_USE_BY_HOST,
};

/* A use of undefined data that is to be reported. */
struct aicpu_undefined_use {
    enum aicpu_use_kind kind;
    aicpu_cause cause;
    const char *buffer; /* the name of the local buffer that holds the data, or NULL */
    uint32_t offset;    /* in that buffer */
};

/* Each array of causes has one for each byte. */
struct aicpu_undefined_hooks {
    /* `what` names the buffer that is unwritten, or the operand that is left undefined. */
    aicpu_cause (*cause_of)(enum aicpu_cause_kind kind, const char *what,
                            struct aicpu_core_call call);
    /* A quick test of global memory, which takes no lock. Only the answer false is certain. */
    bool (*may_hold)(const void *address, size_t size);
    void (*loads)(aicpu_cause *causes, const void *address, size_t size,
                  struct aicpu_core_call call);
    /* Call it after the checker has seen the store. `values` are the bytes that will be stored, or
     * NULL if those are not known. */
    void (*stores)(const void *address, const aicpu_cause *causes, const uint8_t *values,
                   size_t size, bool is_atomic, struct aicpu_core_call call);
    void (*uses)(const struct aicpu_undefined_use *use, struct aicpu_core_call call);
};

#endif
