/* main.c: a host that a plain C compiler builds. It takes a JSON file, and a scenario's name. */
#include <acl/acl.h>
#include <stdio.h>
#include <string.h>

#include "args.h"

#define REQUIRE(condition) ((condition) ? (void)0 : (puts(#condition), exit(1)))
#define OK(call) REQUIRE((call) == ACL_SUCCESS)

static aclrtBinHandle binary;
static aclrtStream streams[2];
static int *out;

static aclrtFuncHandle function_of(const char *name)
{
    aclrtFuncHandle function;
    OK(aclrtBinaryGetFunction(binary, name, &function));
    return function;
}

/* With no `in`, the input travels with the launch. */
static void scale(aclrtStream stream, const int *in, long count)
{
    struct {
        struct Args args;
        int values[2];
    } all = { { out, in, count }, { 1, 2 } };
    aclrtPlaceHolderInfo placeholder = { offsetof(struct Args, in), sizeof all.args };
    OK(aclrtLaunchKernelWithHostArgs(function_of("Scale"), 1, stream, NULL, &all, sizeof all,
                                     &placeholder, in ? 0 : 1));
}

static void reduce(aclrtStream stream, int *to)
{
    OK(aclrtReduceAsync(to, out, 8, ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, ACL_INT32, stream, NULL));
}

static void store(int value)
{
    aclrtFuncHandle function = function_of("Store");
    aclrtArgsHandle list;
    aclrtParamHandle param;
    OK(aclrtKernelArgsInit(function, &list));
    OK(aclrtKernelArgsAppend(list, &out, sizeof out, &param));
    OK(aclrtKernelArgsAppend(list, &value, sizeof value, &param));
    OK(aclrtKernelArgsFinalize(list));
    OK(aclrtLaunchKernelWithConfig(function, 1, streams[0], NULL, list, NULL));
}

static void right(void)
{
    store(1);
    scale(streams[0], NULL, 2);
    OK(aclrtBinaryUnLoad(binary));
    OK(aclrtMemset(out + 2, 8, 0, 8));
    OK(aclrtSynchronizeDevice());
    reduce(streams[0], out + 2);
    reduce(streams[1], out + 2);
    OK(aclrtSynchronizeDevice());
    int result[4];
    OK(aclrtMemcpy(result, sizeof result, out, sizeof result, ACL_MEMCPY_DEVICE_TO_HOST));
    printf("%d %d %d %d\n", result[0], result[1], result[2], result[3]);
}

static void wrong(void)
{
    static const int on_host[] = { 1, 2 };
    OK(aclrtMemset(out, 8, 0, 8));
    reduce(streams[1], out + 2);
    OK(aclrtSynchronizeDevice());
    scale(streams[0], NULL, 2);
    reduce(streams[1], out + 2);
    OK(aclrtSynchronizeDevice());
    scale(streams[0], NULL, 3);
    scale(streams[0], on_host, 2);
    OK(aclrtSynchronizeDevice());
}

static void throws(void)
{
    for (int i = 0; i < 2; i++) {
        OK(aclrtLaunchKernel(function_of("Throw"), 1, NULL, 0, streams[0]));
        REQUIRE(aclrtSynchronizeStream(streams[0]) == ACL_ERROR_RT_AICPU_EXCEPTION);
    }
    right();
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 3);
    OK(aclrtSetDevice(0));
    OK(aclrtCreateStream(&streams[0]));
    OK(aclrtCreateStream(&streams[1]));
    OK(aclrtMalloc((void **)&out, 4 * sizeof *out, ACL_MEM_MALLOC_HUGE_FIRST));
    aclrtBinaryLoadOption mode = { ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE, { .cpuKernelMode = 0 } };
    OK(aclrtBinaryLoadFromFile(argv[1], &(aclrtBinaryLoadOptions){ &mode, 1 }, &binary));
    (strcmp(argv[2], "right") == 0 ? right : strcmp(argv[2], "wrong") == 0 ? wrong : throws)();
    OK(aclrtFree(out));
    OK(aclrtDestroyStream(streams[0]));
    OK(aclrtDestroyStream(streams[1]));
    return aclrtResetDevice(0);
}
