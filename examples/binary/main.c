/* Loads a kernel from a shared library, builds its argument list, and launches it. */
#include <string.h>

#include "../check.h"
#include "scale.h"

static aclrtArgsHandle build_args(aclrtFuncHandle scale, float *values, uint64_t count)
{
    static const float factors[] = { 10, -1 };
    aclrtArgsHandle args;
    aclrtParamHandle param;
    aclrtParamHandle placeholder;
    void *buffer;

    /* One append for each member of ScaleArgs, in order. */
    CHECK(aclrtKernelArgsInit(scale, &args));
    CHECK(aclrtKernelArgsAppend(args, &values, sizeof values, &param));
    CHECK(aclrtKernelArgsAppendPlaceHolder(args, &placeholder));
    CHECK(aclrtKernelArgsAppend(args, &count, sizeof count, &param));
    CHECK(aclrtKernelArgsGetPlaceHolderBuffer(args, placeholder, sizeof factors, &buffer));
    memcpy(buffer, factors, sizeof factors);
    CHECK(aclrtKernelArgsFinalize(args));
    return args;
}

int main(void)
{
    float values[] = { 1, 2, 3, 4 };
    float *on_device;
    CHECK(aclrtSetDevice(0));
    CHECK(aclrtMalloc((void **)&on_device, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclrtMemcpy(on_device, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE));

    /* In mode 1, libscale.json stands for libscale.so. */
    aclrtBinaryLoadOption mode = { ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE, { .cpuKernelMode = 1 } };
    aclrtBinHandle binary;
    aclrtFuncHandle scale;
    CHECK(aclrtBinaryLoadFromFile("libscale.json", &(aclrtBinaryLoadOptions){ &mode, 1 }, &binary));
    CHECK(aclrtBinaryGetFunction(binary, "Scale", &scale));
    CHECK(aclrtLaunchKernelWithConfig(scale, 1, NULL, NULL, build_args(scale, on_device, 4), NULL));
    CHECK(aclrtSynchronizeStream(NULL));

    CHECK(aclrtMemcpy(values, sizeof values, on_device, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST));
    printf("%g %g %g %g\n", values[0], values[1], values[2], values[3]);
    CHECK(aclrtBinaryUnLoad(binary));
    CHECK(aclrtFree(on_device));
    CHECK(aclrtResetDevice(0));
    return !(values[0] == 10 && values[1] == -2 && values[2] == 30 && values[3] == -4);
}
