/* launch.c: the forms of aclrtLaunchKernel, and argument lists. */
#include "binary/arg_table.h"
#include "runtime/binary/fixtures.h"

static aclrtBinHandle binary;
static aclrtFuncHandle sum;
static atomic_int result;
static atomic_int *result_address = &result;
static const int terms[] = { 100, 20 };

static void start(void)
{
    start_in_new_folder();
    binary = new_binary(1);
    sum = function_of(binary, "Sum");
}

TestSuite(binary_launch, .init = start, .fini = remove_folder);

static int finish(void)
{
    assert_ok(aclrtSynchronizeStream(NULL));
    return atomic_exchange(&result, 0);
}

static aclError launch_list(aclrtArgsHandle list)
{
    return aclrtLaunchKernelWithConfig(sum, 1, NULL, NULL, list, NULL);
}

/* Appends the members of struct sum_args one by one, and returns the handle of `small`. */
static aclrtParamHandle fill(aclrtArgsHandle list)
{
    aclrtParamHandle small;
    aclrtParamHandle placeholder;
    aclrtParamHandle other;
    assert_ok(aclrtKernelArgsAppend(list, &result_address, sizeof result_address, &other));
    assert_ok(aclrtKernelArgsAppend(list, &(int8_t){ 3 }, 1, &small));
    assert_ok(aclrtKernelArgsAppendPlaceHolder(list, &placeholder));
    assert_ok(aclrtKernelArgsAppend(list, &(int64_t){ 2 }, 8, &other));
    void *buffer;
    assert_ok(aclrtKernelArgsGetPlaceHolderBuffer(list, placeholder, sizeof terms, &buffer));
    memcpy(buffer, terms, sizeof terms);
    assert_ok(aclrtKernelArgsFinalize(list));
    return small;
}

static aclrtArgsHandle new_list(void)
{
    aclrtArgsHandle list;
    assert_ok(aclrtKernelArgsInit(sum, &list));
    return list;
}

Test(binary_launch, a_list_is_copied_at_each_launch)
{
    aclrtArgsHandle list = new_list();
    aclrtParamHandle small = fill(list);
    assert_ok(aicpu_stream_hold(NULL));
    assert_ok(launch_list(list));
    assert_ok(aclrtKernelArgsParaUpdate(list, small, &(int8_t){ 7 }, 1));
    assert_invalid(launch_list(list), "again after each update");
    assert_ok(aclrtKernelArgsFinalize(list));
    assert_ok(launch_list(list));
    assert_ok(aicpu_stream_release(NULL));
    assert_equal(finish(), 123 + 127);
}

Test(binary_launch, a_list_may_live_in_the_programs_memory)
{
    size_t handle_size;
    size_t size;
    assert_ok(aclrtKernelArgsGetHandleMemSize(sum, &handle_size));
    assert_ok(aclrtKernelArgsGetMemSize(sum, sizeof(struct sum_args) + sizeof terms, &size));
    void *list = calloc(1, handle_size);
    void *memory = malloc(size);
    assert_fails(aclrtKernelArgsFinalize(list), ACL_ERROR_RT_INVALID_HANDLE, "no argument list");
    assert_ok(aclrtKernelArgsInitByUserMem(sum, list, memory, size));
    fill(list);
    assert_ok(launch_list(list));

    assert_ok(aclrtKernelArgsInitByUserMem(sum, list, memory, 8));
    aclrtParamHandle param;
    assert_invalid(aclrtKernelArgsAppend(list, memory, 9, &param), "needs 9 bytes");
    free(list);
    free(memory);
    assert_equal(finish(), 123);
}

Test(binary_launch, a_misused_list_is_refused)
{
    aclrtArgsHandle list = new_list();
    aclrtParamHandle small = fill(list);
    aclrtParamHandle param;
    void *buffer;
    assert_invalid(aclrtKernelArgsAppend(list, &result, 4, &param), "the list is closed");
    assert_invalid(aclrtKernelArgsParaUpdate(list, small, &result, 4), "cannot change the size");
    assert_invalid(aclrtKernelArgsGetPlaceHolderBuffer(list, small, 8, &buffer), "no placeholder");
    assert_fails(aclrtKernelArgsFinalize(edge_of_memory()), ACL_ERROR_RT_INVALID_HANDLE, "is no");

    aclrtArgsHandle other = new_list();
    assert_invalid(aclrtKernelArgsAppend(other, edge_of_memory(), 4, &param), "cannot all be read");
    assert_invalid(aclrtKernelArgsAppend(other, &result, SIZE_MAX, &param), "more than 64 MiB");
    for (int i = 0; i < 128; i++)
        assert_ok(aclrtKernelArgsAppend(other, &result, 4, &param));
    assert_invalid(aclrtKernelArgsAppend(other, &result, 4, &param), "at most 128");
    assert_invalid(launch_list(other), "not final");
    assert_fails(aclrtKernelArgsParaUpdate(other, small, &result, 4), ACL_ERROR_RT_INVALID_HANDLE,
                 "no parameter of this list");
}

Test(binary_launch, only_lists_that_have_fallen_out_of_use_are_recycled)
{
    aclrtArgsHandle lists[3] = { new_list(), new_list(), new_list() };
    for (int i = 0; i < 3; i++)
        fill(lists[i]);
    assert_ok(launch_list(lists[0]));
    for (int i = 0; i < AICPU_KEPT_ARG_LISTS + 100; i++) {
        aclrtArgsHandle fresh = new_list();
        fill(fresh);
        assert_ok(launch_list(fresh));
        if (i % 500 == 0)
            assert_ok(launch_list(lists[1]));
    }
    finish();
    assert_fails(launch_list(lists[0]), ACL_ERROR_RT_INVALID_HANDLE, "newer ones");
    assert_ok(launch_list(lists[1]));
    assert_ok(launch_list(lists[2]));
    assert_equal(finish(), 2 * 123);
}

struct host_args {
    struct sum_args values;
    int terms[2];
};

static aclError launch_host_args(uint32_t blocks, aclrtStream stream, size_t size)
{
    struct host_args args = { { &result, 3, NULL, 2 }, { 100, 20 } };
    aclrtPlaceHolderInfo placeholder = { offsetof(struct sum_args, terms),
                                         offsetof(struct host_args, terms) };
    return aclrtLaunchKernelWithHostArgs(sum, blocks, stream, NULL, &args, size, &placeholder, 1);
}

Test(binary_launch, host_args_bring_their_placeholders_to_each_block)
{
    assert_ok(launch_host_args(5, NULL, sizeof(struct host_args)));
    assert_equal(finish(), 5 * 123);
    assert_invalid(launch_host_args(1, NULL, 24), "its data at 32");
    assert_invalid(launch_host_args(1, NULL, 4), "do not fit");
    assert_invalid(launch_host_args(0, NULL, sizeof(struct host_args)), "block count is 0");
}

Test(binary_launch, device_args_are_read_when_the_kernel_runs)
{
    struct sum_args *args = new_device_memory(sizeof *args);
    assert_ok(aicpu_stream_hold(NULL));
    assert_ok(aclrtLaunchKernel(sum, 1, args, sizeof *args, NULL));
    assert_ok(aclrtLaunchKernelV2(sum, 2, args, sizeof *args, NULL, NULL));
    assert_ok(aclrtLaunchKernelWithArgsArray(sum, 1, NULL, NULL, (void *[]){ &args }));
    *args = (struct sum_args){ &result, 3, terms, 2 };
    assert_ok(aicpu_stream_release(NULL));
    assert_equal(finish(), 4 * 123);

    assert_invalid(aclrtLaunchKernel(sum, 1, terms, 8, NULL), "not in device memory");
    assert_invalid(aclrtLaunchKernel(sum, 1, args, 4096, NULL), "pass the end");
    assert_fails(aclrtLaunchKernelWithArgsArray((void *)start, 1, NULL, NULL, (void *[]){ &args }),
                 ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "by its address");
    assert_ok(aclrtSetDevice(1));
    assert_invalid(aclrtLaunchKernel(sum, 1, args, 8, NULL), "are on device 0");
}

Test(binary_launch, a_graph_replays_it_even_after_the_unload)
{
    aclrtStream stream = new_stream();
    aclmdlRI graph;
    assert_ok(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    assert_ok(launch_host_args(1, stream, sizeof(struct host_args)));
    assert_ok(aclmdlRICaptureEnd(stream, &graph));
    assert_ok(aclmdlRIExecuteAsync(graph, stream));
    assert_ok(aclrtSynchronizeStream(stream));
    cr_assert_str_eq(take_stderr(), "");
    assert_ok(aclrtBinaryUnLoad(binary));
    assert_ok(aclmdlRIExecuteAsync(graph, stream));
    assert_ok(aclrtSynchronizeStream(stream));
    assert_equal(result, 2 * 123);
    assert_has(take_stderr(), "a graph replays Sum, whose binary has been unloaded");
}

static aclError launch_wait(aclrtLaunchKernelAttr *attributes, size_t count)
{
    return aclrtLaunchKernelWithHostArgs(function_of(binary, "Wait"), 1, NULL,
                                         &(aclrtLaunchKernelCfg){ attributes, count },
                                         &result_address, sizeof result_address, NULL, 0);
}

Test(binary_launch, a_launch_has_a_time_limit_of_its_own)
{
    aclrtLaunchKernelAttr attributes[] = {
        { ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US, { .timeoutUs = { 15000, 0 } } },
        { ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT, { .timeout = 1 } },
    };
    assert_fails(launch_wait(attributes, 2), ACL_ERROR_RT_PARAM_INVALID, "give only one");
    assert_ok(launch_wait(attributes, 1));
    assert_fails(aclrtSynchronizeStream(NULL), ACL_ERROR_RT_AICPU_TIMEOUT, "limit of 0.02 s");

    /* The next launch is back under the limit of the process. */
    assert_ok(aclrtSetOpExecuteTimeOutV2(30000, &(uint64_t){ 0 }));
    assert_ok(launch_wait(NULL, 0));
    assert_fails(aclrtSynchronizeStream(NULL), ACL_ERROR_RT_AICPU_TIMEOUT, "limit of 0.03 s");
}

Test(binary_launch, a_timeout_of_0_lifts_the_limit_of_the_process)
{
    assert_ok(aclrtSetOpExecuteTimeOutV2(10000, &(uint64_t){ 0 }));
    assert_ok(launch_wait(&(aclrtLaunchKernelAttr){ ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT, { 0 } }, 1));
    await_at_least(&result, 1);
    /* It outlives a kernel that starts later. */
    static atomic_int later;
    aclrtStream stream = new_stream();
    assert_ok(launch_for(function_of(binary, "Wait"), stream, &later));
    assert_fails(aclrtSynchronizeStream(stream), ACL_ERROR_RT_AICPU_TIMEOUT, "0.01 s");
    result = 2;
    assert_equal(finish(), 2);
}

Test(binary_launch, bad_attributes_are_refused)
{
    assert_fails(launch_wait(&(aclrtLaunchKernelAttr){ 10, { 0 } }, 1), ACL_ERROR_RT_PARAM_INVALID,
                 "10 is no attribute");
    assert_fails(
        launch_wait(&(aclrtLaunchKernelAttr){ ACL_RT_LAUNCH_KERNEL_ATTR_SCHEM_MODE, { 2 } }, 1),
        ACL_ERROR_RT_PARAM_INVALID, "schemMode is 2");
    assert_invalid(launch_wait(NULL, 1), "attrs` is NULL");
}

static void note_failure(aclrtExceptionInfo *info, void *function)
{
    aclrtGetFuncHandleFromExceptionInfo(info, function);
}

Test(binary_launch, a_fault_names_its_line_and_reaches_the_binarys_callback)
{
    aclrtBinHandle in_memory;
    aclrtFuncHandle store;
    assert_ok(load_bytes(library_bytes(), 2, &in_memory));
    assert_ok(aclrtRegisterCpuFunc(in_memory, "store_entry", "Crash", &store));
    aclrtFuncHandle failed = NULL;
    aclrtFuncHandle unrelated = NULL;
    assert_ok(aclrtBinarySetExceptionCallback(in_memory, note_failure, &failed));
    assert_ok(aclrtBinarySetExceptionCallback(binary, note_failure, &unrelated));
    assert_ok(launch_for(store, NULL, (atomic_int *)edge_of_memory()));
    assert_fails(aclrtSynchronizeStream(NULL), ACL_ERROR_RT_AICPU_EXCEPTION,
                 "Crash failed: segmentation fault");
    cr_assert(failed == store && !unrelated);
    const char *text = take_stderr();
    assert_has(text, "library/kernels.c:");
    assert_has(text, "binary/fixtures.c:");
}
