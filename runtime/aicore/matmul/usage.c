#include "aicore/matmul/usage.h"

#include "aicore/issue/running_products.h"
#include "aicore/numeric/dtype.h"
#include "aicore/state/warning.h"

/* The bytes from the address to the end of its allocation, or SIZE_MAX if it is in none. */
static size_t allocated_from(const char *address)
{
    aicore_services->cancel_disable();
    const struct aicpu_allocation allocation = aicore_services->memory_find(address);
    aicore_services->cancel_enable();
    return allocation.start ? (size_t)(allocation.start + allocation.padded - address) : SIZE_MAX;
}

/* Iterate<false> keeps the core's whole part of C there. The device knows nothing of a declared
 * size, so only the end of the allocation is certain to do harm. */
static void check_tile_workspace(const struct aicore_matmul *matmul)
{
    const size_t needed =
        dtype_bytes(matmul->types[AICORE_MATRIX_C].dtype,
                    (size_t)matmul->tiling.singleCoreM * (size_t)matmul->tiling.singleCoreN);
    const size_t allocated = allocated_from((const char *)matmul->workspace.address);
    const int64_t declared = matmul->workspace.bytes_left;
    if (allocated < needed)
        aicore_warn(RISK_WRONG_RESULT,
                    "the workspace is too small: this core's part of C takes %zu bytes, and the "
                    "allocation ends after %zu; allocate singleCoreM × singleCoreN elements for "
                    "each core",
                    needed, allocated);
    else if (declared < (int64_t)needed)
        aicore_warn(RISK_NONE,
                    "the workspace is too small: this core's part of C takes %zu bytes, and "
                    "SetWorkspace was given %" PRId64
                    "; give it singleCoreM × singleCoreN elements",
                    needed, declared);
}

/* The vendor does not say how much of it Matmul uses, so a smaller one may happen to work. */
static void check_system_workspace(const struct aicore *core)
{
    const size_t allocated =
        core->system_workspace ? allocated_from((const char *)core->system_workspace) : SIZE_MAX;
    if (allocated < AICORE_SYSTEM_WORKSPACE_SIZE)
        aicore_warn(RISK_NONE,
                    "the system workspace is too small: it has %zu bytes, and Matmul may use %d; "
                    "allocate GetLibApiWorkSpaceSize() bytes for it",
                    allocated, AICORE_SYSTEM_WORKSPACE_SIZE);
}

/* Published kernels let the asynchronous calls of two objects overlap, and call End afterwards. So
 * only a synchronous call leaves an object open. */
static void check_switch(struct aicore *core, const struct aicore_matmul *matmul, bool stays_open)
{
    if (core->open_matmul && core->open_matmul != matmul)
        aicore_warn(RISK_NONE, "another Matmul object has computed and has had no End, so the two "
                               "may take the same buffers; call End on that object first");
    core->open_matmul = stays_open ? matmul : NULL;
}

/* A cube core does the work on its own pipes, and has no asynchronous forms. */
static void follow_work(struct aicore *core, const struct aicore_matmul *matmul,
                        enum matmul_step step)
{
    core->product =
        (struct product_call){ matmul, matmul->is_cube_only              ? PRODUCT_RETURNS
                                       : step == MATMUL_STARTS           ? PRODUCT_AWAITED
                                       : step == MATMUL_STARTS_UNAWAITED ? PRODUCT_UNAWAITED
                                       : step == MATMUL_STARTS_TILES     ? PRODUCT_FETCHED
                                                                         : PRODUCT_RETURNS };
    if (step == MATMUL_RUNS)
        running_products_end(core, NULL);
    else if (step == MATMUL_WAITS || step == MATMUL_GETS_TILE)
        running_products_end(core, matmul);
}

void matmul_check_step(struct aicore *core, const struct aicore_matmul *matmul,
                       enum matmul_step step)
{
    follow_work(core, matmul, step);
    if (step == MATMUL_ENDS && core->open_matmul == matmul)
        core->open_matmul = NULL;
    if (step == MATMUL_ENDS || step == MATMUL_WAITS)
        return;
    if (!matmul->is_cube_only && core->open_matmul != matmul)
        check_system_workspace(core);
    if (!matmul->is_cube_only && step == MATMUL_STARTS_TILES && !matmul->is_asynchronous)
        check_tile_workspace(matmul);
    check_switch(core, matmul, step == MATMUL_RUNS || step == MATMUL_GETS_TILE);
}
