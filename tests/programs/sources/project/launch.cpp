#include "acl/acl.h"

extern __global__ __aicpu__ uint32_t answer(void *);

extern "C" int launch(void)
{
    aclrtSetDevice(0);
    answer<<<1, nullptr, nullptr>>>(nullptr, 0);
    return aclrtSynchronizeStream(nullptr);
}
