/* tensors.h: the tensors of the operator class that a thread is running. No lock is needed, because
 * they do not change during the run. */
#ifndef AICPU_CHECK_SHADOW_TENSORS_H
#define AICPU_CHECK_SHADOW_TENSORS_H

#include "check/base/self.h"
#include "core/state/operator_run.h"

static inline bool check_tensor_is_bounded(const struct aicpu_tensor_run *tensor)
{
    return tensor->data && tensor->size != AICPU_UNKNOWN_SIZE;
}

/* The tensor that holds all of these bytes, or NULL. Of an input and an output that share them, it
 * is the output. */
static inline const struct aicpu_tensor_run *check_tensor_holding(uintptr_t address, size_t size)
{
    const struct aicpu_operator_run *run = check_self.operator_run;
    for (size_t i = run ? run->tensor_count : 0; i--;) {
        const struct aicpu_tensor_run *tensor = &run->tensors[i];
        const size_t offset = address - (uintptr_t)tensor->data;
        if (offset < tensor->size && size <= tensor->size - offset &&
            check_tensor_is_bounded(tensor))
            return tensor;
    }
    return NULL;
}

#endif
