/* usage.h: under the checker, finds calls on a Matmul object that work here and not on the device.
 *
 * Here each call finishes its work before it returns, and needs no workspace. So the calls say what
 * they would do on the device, before they issue their instructions.
 */
#ifndef AICPU_AICORE_MATMUL_USAGE_H
#define AICPU_AICORE_MATMUL_USAGE_H

#include <aicpu/aicore/matmul_abi.h>

#include "aicore/state/aicore.h"

enum matmul_step {
    MATMUL_RUNS,             /* a synchronous call that computes or stores */
    MATMUL_STARTS,           /* an asynchronous call, whose work lasts until MATMUL_WAITS */
    MATMUL_STARTS_UNAWAITED, /* one for whose end the kernel waits in some way of its own */
    MATMUL_STARTS_TILES,     /* Iterate<false> */
    MATMUL_GETS_TILE,        /* GetTensorC after that */
    MATMUL_WAITS,
    MATMUL_ENDS,
};

/* The step of IterateAll, or of a call for a batch. */
static inline enum matmul_step matmul_step_of(const struct aicore_matmul_store *store)
{
    return !store->is_asynchronous ? MATMUL_RUNS
           : store->will_wait      ? MATMUL_STARTS
                                   : MATMUL_STARTS_UNAWAITED;
}

void matmul_check_step(struct aicore *core, const struct aicore_matmul *matmul,
                       enum matmul_step step);

static inline void matmul_note(struct aicore *core, const struct aicore_matmul *matmul,
                               enum matmul_step step)
{
    if (aicore_check_hooks() && core->has_matmul)
        matmul_check_step(core, matmul, step);
}

#endif
