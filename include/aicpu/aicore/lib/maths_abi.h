/* maths_abi.h: the high-level calls of maths.def, and CumSum. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_LIB_MATHS_ABI_H
#define AICPU_AICORE_LIB_MATHS_ABI_H

#include <aicpu/aicore/lib/scratch_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The traits of a row in maths.def. The vendor does not say when a call needs no scratch, so a row
 * has the first two only where the call can hardly do without. */
enum {
    AICORE_HAS_SCRATCH = 1 << 0,
    AICORE_HAS_SCRATCH_FOR_HALF = 1 << 1, /* only for types of 16 bits */
    AICORE_MAY_REUSE = 1 << 2,            /* isReuseSource has an effect, for float */
    AICORE_WORKS_IN_PLACE = 1 << 3,       /* the vendor lets the destination be a source */
    /* It has no scratch, so the device keeps values in the destination while it needs the source.
     */
    AICORE_FAILS_IN_PLACE = 1 << 4,
    AICORE_B_IS_DESTINATION = 1 << 5, /* `b` is what the destination holds before the call */
    AICORE_SCALAR_IS_SOURCE = 1 << 6, /* the scalar takes the place of a source that is NULL */
};

enum aicore_maths_function {
#define __AICORE_MATHS(call, ...) AICORE_MATHS_##call,
#include <aicpu/aicore/lib/maths.def>
    AICORE_MATHS_FUNCTIONS
};

struct aicore_maths_call {
    enum aicore_maths_function function;
    enum aicore_dtype to_dtype, from_dtype;      /* they differ only for Axpy */
    const struct aicore_tensor_view *to, *a, *b; /* NULL for a source that the call does not have */
    double scalar;
    uint32_t count;
    struct aicore_scratch scratch;
    bool has_no_scratch; /* in this form, whatever its row says */
};

void aicpu_abi_core_maths(const struct aicore_maths_call *call);

struct aicore_cumsum_call {
    enum aicore_dtype dtype;
    const struct aicore_tensor_view *to, *from;
    const struct aicore_tensor_view *last_row; /* NULL without outputLastRow */
    uint32_t rows, columns;
    bool is_along_rows; /* isLastAxis */
    struct aicore_scratch scratch;
};

void aicpu_abi_core_cumsum(const struct aicore_cumsum_call *call);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
