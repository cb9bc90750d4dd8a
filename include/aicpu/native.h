/* native.h: runs code that aicpu-cc has not built as a task of a stream. This is for a library that
 * stands in for the vendor's operators, as the PyTorch package does.
 *
 * The code works on device memory directly. The checker cannot see inside it, so the code declares
 * what it touches, and the checker counts that as accesses of the stream.
 */
#ifndef AICPU_NATIVE_H
#define AICPU_NATIVE_H

#include <acl/acl.h>

#include "reports.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef struct aicpu_native_task {
    const char *name; /* for reports; it must stay valid as long as the process runs */
    /* Returns NULL, or the reason why the task fails, which is read before `release` is called. It
     * runs on a worker, and like a callback it must not submit or wait. */
    const char *(*run)(void *data);
    /* Optional. Comes last, also if the task is dropped. A graph calls both for each replay. */
    void (*release)(void *data);
    void *data;
} aicpu_native_task;

aclError aicpu_native_launch(const aicpu_native_task *task, aclrtStream stream);

/* Only the `run` function of a task may call the rest. It declares an access before it makes it,
 * and need not do so unless aicpu_is_checking(). */

/* Returns false if all of these bytes are certainly defined. */
bool aicpu_native_reads(const void *start, size_t size);
void aicpu_native_writes(void *start, size_t size);

/* A read and a write, in which undefined bytes stay undefined. */
void aicpu_native_copies(void *to, const void *from, size_t size);

/* These two pass undefined data through a computation. A cause is a number that says why a byte is
 * undefined, and is 0 for a defined one. A task gets the causes of its inputs before it declares
 * any write, and sets those of its results after it has written them. */
void aicpu_native_get_causes(uint16_t *causes, const void *start, size_t size);
void aicpu_native_set_causes(void *start, const uint16_t *causes, size_t size);

/* Frees device memory or pinned memory, as an access of the task's stream. */
aclError aicpu_native_free(void *memory);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
