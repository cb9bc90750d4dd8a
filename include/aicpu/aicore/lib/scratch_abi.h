/* scratch_abi.h: what all high-level calls share. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_LIB_SCRATCH_ABI_H
#define AICPU_AICORE_LIB_SCRATCH_ABI_H

#include <aicpu/aicore/vector_abi.h>

/* The memory in which the device keeps a call's intermediate values. */
struct aicore_scratch {
    const struct aicore_tensor_view
        *view;          /* sharedTmpBuffer, or NULL for the TPipe's free memory */
    uint64_t bytes;     /* the size of that tensor */
    bool reuses_source; /* isReuseSource */
};

#endif
