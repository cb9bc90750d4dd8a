#include "kernel_operator.h"

extern "C" __global__ __aicore__ void moved(__gm__ int64_t *out, __gm__ uint8_t *workspace,
                                            __gm__ uint8_t *tiling)
{
    AscendC::SetSysWorkspace(workspace);
    assert(GetSysWorkSpacePtr() == tiling && AscendC::GetUserWorkspace(workspace) == workspace);
    *out = workspace - tiling;
}

void launch_moved(void *out, void *workspace)
{
    moved<<<1, nullptr, nullptr>>>((int64_t *)out, (uint8_t *)workspace, (uint8_t *)workspace);
}
