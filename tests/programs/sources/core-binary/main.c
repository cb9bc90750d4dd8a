/* Usage: host BINARY SCENARIO. It stops at the first thing that is not as expected. */
#include <acl/acl.h>
#include <stdio.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == ACL_SUCCESS)
#define FAILS(call, code, text) EXPECT((call) == (code) && strstr(aclGetRecentErrMsg(), text))

struct args {
    void *out;
    uint8_t ones;
    uint16_t tens;
    uint32_t hundreds;
    void *table;
    int32_t data[8];
};

#define PARAMS_SIZE offsetof(struct args, data)

static const char *path;
static aclrtBinHandle binary;
static aclrtFuncHandle mix;
static aclrtStream stream;
static struct args args = { .ones = 1, .tens = 2, .hundreds = 3, .data = { 4000 } };

static void expect(int holds, const char *text, int line)
{
    if (holds)
        return;
    const char *cause = aclGetRecentErrMsg();
    fprintf(stderr, "line %d: not true: %s\n%s\n", line, text, cause ? cause : "");
    exit(EXIT_FAILURE);
}

static void *on_device(const void *bytes, size_t size)
{
    void *copy;
    OK(aclrtMalloc(&copy, size, ACL_MEM_MALLOC_HUGE_FIRST));
    OK(aclrtMemcpy(copy, size, bytes, size, ACL_MEMCPY_HOST_TO_DEVICE));
    return copy;
}

/* Reads what a block has written, and clears it. */
static int32_t result_of(size_t block)
{
    int32_t value;
    int32_t *place = (int32_t *)args.out + 8 * block;
    OK(aclrtSynchronizeStream(stream));
    OK(aclrtMemcpy(&value, sizeof value, place, sizeof value, ACL_MEMCPY_DEVICE_TO_HOST));
    OK(aclrtMemset(place, sizeof value, 0, sizeof value));
    return value;
}

static aclrtFuncHandle function_of(const char *name)
{
    aclrtFuncHandle function;
    OK(aclrtBinaryGetFunction(binary, name, &function));
    return function;
}

static aclError launch(aclrtFuncHandle function, uint32_t blocks)
{
    return aclrtLaunchKernelWithHostArgs(function, blocks, stream, NULL, &args, PARAMS_SIZE, NULL,
                                         0);
}

static void blocks_of_arguments(void)
{
    OK(launch(mix, 2));
    EXPECT(result_of(0) == 4321 && result_of(1) == 4321);

    struct args with_data = args;
    with_data.data[0] = 5000;
    aclrtPlaceHolderInfo placeholder = { offsetof(struct args, table), PARAMS_SIZE };
    OK(aclrtLaunchKernelWithHostArgs(mix, 1, stream, NULL, &with_data, sizeof with_data,
                                     &placeholder, 1));
    EXPECT(result_of(0) == 5321);

    void *copy = on_device(&args, PARAMS_SIZE);
    OK(aclrtLaunchKernel(mix, 1, copy, PARAMS_SIZE, stream));
    EXPECT(result_of(0) == 4321);
    OK(aclrtLaunchKernelV2(mix, 2, copy, PARAMS_SIZE, NULL, stream));
    EXPECT(result_of(1) == 4321);
    FAILS(aclrtLaunchKernel(mix, 1, copy, 16, stream), 100000, "take 24 bytes");
    FAILS(aclrtLaunchKernelWithHostArgs(mix, 1, stream, NULL, &args, 23, NULL, 0), 100000,
          "take 24 bytes");
    OK(aclrtFree(copy));
    OK(aclrtLaunchKernel(function_of("both"), 1, NULL, 0, stream));
}

static void arrays(void)
{
    void *values[] = { &args.out, &args.ones, &args.tens, &args.hundreds, &args.table };
    OK(aclrtLaunchKernelWithArgsArray(mix, 1, stream, NULL, values));
    EXPECT(result_of(0) == 4321);
    values[3] = NULL;
    FAILS(aclrtLaunchKernelWithArgsArray(mix, 1, stream, NULL, values), 100000, "args[3]");

    int32_t wide[32] = { 77 };
    values[1] = wide;
    for (int i = 0; i < 2; i++) {
        OK(aclrtLaunchKernelWithArgsArray(function_of("wide"), 1, stream, NULL, values));
        EXPECT(result_of(0) == 77);
    }
}

static aclError launch_list(aclrtArgsHandle list)
{
    OK(aclrtKernelArgsFinalize(list));
    return aclrtLaunchKernelWithConfig(mix, 1, stream, NULL, list, NULL);
}

static void lists(void)
{
    aclrtArgsHandle list;
    aclrtParamHandle param, tens;
    void *buffer;
    OK(aclrtKernelArgsInit(mix, &list));
    OK(aclrtKernelArgsAppend(list, &args.out, sizeof args.out, &param));
    OK(aclrtKernelArgsAppend(list, &(uint64_t){ 1 }, 8, &param));
    OK(aclrtKernelArgsAppend(list, &args.tens, sizeof args.tens, &tens));
    OK(aclrtKernelArgsAppend(list, &args.hundreds, sizeof args.hundreds, &param));
    OK(aclrtKernelArgsAppendPlaceHolder(list, &param));
    OK(aclrtKernelArgsGetPlaceHolderBuffer(list, param, sizeof(int32_t), &buffer));
    *(int32_t *)buffer = 6000;
    OK(launch_list(list));
    EXPECT(result_of(0) == 6321);
    OK(aclrtKernelArgsParaUpdate(list, tens, &(uint16_t){ 9 }, 2));
    OK(launch_list(list));
    EXPECT(result_of(0) == 6391);

    OK(aclrtKernelArgsInit(mix, &list));
    OK(aclrtKernelArgsAppend(list, &args, PARAMS_SIZE, &param));
    OK(launch_list(list));
    EXPECT(result_of(0) == 4321);

    OK(aclrtKernelArgsInit(mix, &list));
    OK(aclrtKernelArgsAppend(list, &args.out, sizeof args.out, &param));
    FAILS(launch_list(list), 100000, "the list fills only 1");
    OK(aclrtKernelArgsInit(mix, &list));
    OK(aclrtKernelArgsAppend(list, &args.out, 4, &param));
    FAILS(launch_list(list), 100000, "do not fill parameter 0");
}

static int has_cores(const char *kernel, aclrtKernelType expected, int cubes, int vectors)
{
    int64_t type, ratio;
    OK(aclrtGetFunctionAttribute(function_of(kernel), ACL_FUNC_ATTR_KERNEL_TYPE, &type));
    OK(aclrtGetFunctionAttribute(function_of(kernel), ACL_FUNC_ATTR_KERNEL_RATIO, &ratio));
    return type == expected && ratio == (cubes << 16 | vectors);
}

static void queries(void)
{
    EXPECT(has_cores("mix", ACL_KERNEL_TYPE_VECTOR, 0, 1));
    EXPECT(has_cores("wide", ACL_KERNEL_TYPE_VECTOR, 0, 1));
    EXPECT(has_cores("both", ACL_KERNEL_TYPE_MIX, 1, 2));
    EXPECT(has_cores("spin", ACL_KERNEL_TYPE_CUBE, 1, 0));
    size_t count, offset, size;
    OK(aclrtFunctionGetParamCount(mix, &count));
    OK(aclrtFunctionGetParamInfo(mix, 2, &offset, &size));
    EXPECT(count == 5 && offset == 10 && size == 2);
    FAILS(aclrtFunctionGetParamInfo(mix, 5, &offset, &size), 100000, "has 5 parameters");
    aclrtFuncHandle other;
    FAILS(aclrtBinaryGetFunction(binary, "inner::wide", &other), 507027, "without its namespace");
    FAILS(aclrtRegisterCpuFunc(binary, "mix", "Mix", &other), 107000, "AI Core binary");
}

static void from_memory(void)
{
    static char bytes[8 << 20];
    FILE *file = fopen(path, "rb");
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    aclrtBinaryLoadOption magic = { ACL_RT_BINARY_LOAD_OPT_MAGIC,
                                    { .magic = ACL_RT_BINARY_MAGIC_ELF_VECTOR_CORE } };
    aclrtBinary description = aclrtCreateBinary(bytes, size);
    for (int is_described = 0; is_described <= 1; is_described++) {
        OK(aclrtBinaryUnLoad(binary));
        OK(is_described ? aclrtBinaryLoad(description, &binary)
                        : aclrtBinaryLoadFromData(bytes, size,
                                                  &(aclrtBinaryLoadOptions){ &magic, 1 }, &binary));
        OK(launch(function_of("mix"), 1));
        EXPECT(result_of(0) == 4321);
    }
    OK(aclrtDestroyBinary(description));
    EXPECT(aclrtDestroyBinary(description) != ACL_SUCCESS);
}

static void graphs(void)
{
    aclmdlRI graph;
    OK(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    OK(launch(mix, 1));
    OK(aclmdlRICaptureEnd(stream, &graph));
    EXPECT(result_of(0) == 0);
    for (int i = 0; i < 2; i++) {
        OK(aclmdlRIExecuteAsync(graph, stream));
        EXPECT(result_of(0) == 4321);
    }
    OK(aclmdlRIDestroy(graph));
}

static void time_limit(void)
{
    aclrtLaunchKernelAttr limit = { ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US,
                                    { .timeoutUs = { 1000, 0 } } };
    OK(aclrtLaunchKernelV2(function_of("spin"), 1, NULL, 0, &(aclrtLaunchKernelCfg){ &limit, 1 },
                           stream));
    EXPECT(aclrtSynchronizeStream(stream) == ACL_ERROR_RT_AICORE_TIMEOUT);
}

static void core_limit(void)
{
    OK(aclrtSetStreamResLimit(stream, ACL_RT_DEV_RES_CUBE_CORE, 1));
    OK(aclrtLaunchKernel(function_of("both"), 2, NULL, 0, stream));
    EXPECT(aclrtSynchronizeStream(stream) != ACL_SUCCESS);
}

static void overflow(void)
{
    OK(launch(mix, 5));
    (void)aclrtSynchronizeStream(stream);
}

static void right(void)
{
    graphs();
    blocks_of_arguments();
    arrays();
    lists();
    queries();
    from_memory();
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = { { "right", right },
                      { "time_limit", time_limit },
                      { "core_limit", core_limit },
                      { "overflow", overflow } };
    EXPECT(argc == 3);
    path = argv[1];
    OK(aclrtSetDevice(0));
    OK(aclrtCreateStream(&stream));
    OK(aclrtBinaryLoadFromFile(path, NULL, &binary));
    mix = function_of("mix");
    args.out = on_device((int32_t[16]){ 0 }, 16 * sizeof(int32_t));
    args.table = on_device(args.data, sizeof args.data);
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        if (strcmp(argv[2], scenarios[i].name) == 0) {
            scenarios[i].run();
            puts("done");
        }
    }
    OK(aclrtBinaryUnLoad(binary));
    return aclrtFree(args.out) || aclrtFree(args.table) || aclrtDestroyStream(stream) ||
           aclrtResetDevice(0);
}
