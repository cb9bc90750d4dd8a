/* ranges.h: decides which memory outside the arena a range of a ParallelFor shares with others.
 * That is all of it, except for the range's own frames and its thread's thread-local variables. */
#ifndef AICPU_CHECK_DETECT_RANGES_H
#define AICPU_CHECK_DETECT_RANGES_H

#include "check/order/access_record.h"

#define CHECK_MAX_TLS_BLOCKS 32

/* A thread's variables from one module. */
struct check_tls_block {
    uintptr_t start;
    size_t size;
};

/* What a thread knows of its thread-locals while it runs one range. */
struct check_thread_locals {
    size_t count;
    struct check_tls_block blocks[CHECK_MAX_TLS_BLOCKS];
    bool were_used;
};

/* At the two ends of a range. All three functions take the lock themselves. */
void check_thread_locals_begin(struct check_thread_locals *locals);
void check_thread_locals_end(const struct check_thread_locals *locals);

/* For a range's access outside the arena. Returns whether its words are now tracked. */
bool check_range_shares(const struct check_access *access);

#endif
