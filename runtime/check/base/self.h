/* self.h: the checker's thread-local variables. */
#ifndef AICPU_CHECK_BASE_SELF_H
#define AICPU_CHECK_BASE_SELF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/aicore_hooks.h"
#include "core/base/thread.h"

struct check_self {
    struct check_thread *thread; /* NULL until it is first needed */
    uintptr_t stack; /* the stack of a thread that runs kernels, with its guard and thread-locals */
    size_t stack_size;
    uint32_t device_depth;        /* how many functions from .aicpu files are on the call stack */
    bool is_kernel;               /* the thread is running a kernel, or a kernel has started it */
    bool is_aicore;               /* that kernel runs on an AI Core */
    bool is_batching;             /* between check_begin_batch() and check_end_batch() */
    uintptr_t last_host_access;   /* the code last reported for using host memory */
    uintptr_t last_load;          /* the address of the latest unaligned or volatile load */
    bool has_entered_device_file; /* the running kernel is from a .aicpu file or a binary */
    bool has_polled;              /* the running kernel has read a flag */
    bool has_lock;

    /* See follows_pointers in core/aicore_hooks.h. */
    aicpu_pointer_hook *pointer_hook;
    uintptr_t ub;
    size_t ub_size;

    /* For operator classes and their loops; see observe/operators.c. */
    bool is_in_operator; /* in Compute, in a range, or in a thread that one of those has started */
    bool has_partial_tensors;                      /* a tensor is only a part of its allocation */
    const struct aicpu_operator_run *operator_run; /* or NULL */
    struct check_thread_locals *range; /* NULL unless it is running a range of a ParallelFor */
};

extern AICPU_THREAD_LOCAL struct check_self check_self;

#endif
