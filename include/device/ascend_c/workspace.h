/* workspace.h: a workspace is global memory that the host gives a kernel for its own use. Its first
 * part, the system workspace, is reserved for high-level calls. The user's part follows. */
#ifndef AICPU_ASCEND_C_WORKSPACE_H
#define AICPU_ASCEND_C_WORKSPACE_H

#include <aicpu/aicore/matmul_abi.h>
#include <aicpu/aicore/tiling_abi.h>

#include "base.h"

inline uint8_t *GetSysWorkSpacePtr()
{
    return aicpu_abi_core_system_workspace();
}

namespace AscendC
{

using ::GetSysWorkSpacePtr;

/* With HAVE_WORKSPACE, the launch has set the system workspace, and the kernel's parameter is the
 * user's part. These functions are static because only some files of a program may have that macro.
 */

static inline void SetSysWorkspace(GM_ADDR workspace)
{
    if (!__AICORE_MOVES_WORKSPACE)
        aicpu_abi_core_set_system_workspace(workspace);
}

static inline GM_ADDR GetUserWorkspace(GM_ADDR workspace)
{
    return aicpu_abi_core_user_workspace(workspace, __AICORE_MOVES_WORKSPACE);
}

} // namespace AscendC

#endif
