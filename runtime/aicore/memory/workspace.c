/* workspace.c: where the system's and the user's parts of a kernel's workspace begin. */
#include <aicpu/aicore/matmul_abi.h>
#include <aicpu/aicore/tiling_abi.h>

#include "aicore/state/aicore.h"

/* The system workspace of a kernel that has named none. Kernels return early if theirs is NULL. Our
 * Matmul never touches it, so it takes no real memory. */
static _Alignas(512) uint8_t spare_workspace[AICORE_SYSTEM_WORKSPACE_SIZE];

uint8_t *aicpu_abi_core_system_workspace(void)
{
    const struct aicore *core = aicore_current;
    return core && core->system_workspace ? core->system_workspace : spare_workspace;
}

void aicpu_abi_core_set_system_workspace(void *workspace)
{
    /* A launch may call this before the kernel's prologue, where AICORE_ENTER would fail the probe.
     */
    struct aicore *core = aicore_current ? aicore_current : AICORE_ENTER("SetSysWorkspace");
    core->system_workspace = workspace == spare_workspace ? NULL : workspace;
}

uint8_t *aicpu_abi_core_user_workspace(uint8_t *workspace, bool is_moved)
{
    const struct aicore *core = AICORE_ENTER("GetUserWorkspace");
    if (core->system_workspace)
        return core->system_workspace + AICORE_SYSTEM_WORKSPACE_SIZE;
    AICORE_REQUIRE(workspace != spare_workspace,
                   "the kernel has no workspace; pass it one, and call SetSysWorkspace");
    return workspace && !is_moved ? workspace + AICORE_SYSTEM_WORKSPACE_SIZE : workspace;
}
