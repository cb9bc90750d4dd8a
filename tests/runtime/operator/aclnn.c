/* The objects of an aclnn call, and its second phase. */
#include "runtime/operator/fixtures.h"

TestSuite(operator_aclnn, .init = start_on_device);

static aclTensor *new_vector(int64_t length, int64_t offset, void *data)
{
    return aclCreateTensor(&length, 1, ACL_INT32, NULL, offset, ACL_FORMAT_ND, &length, 1, data);
}

static uint32_t increment(void *unused, struct aicpu_op_node *context)
{
    (void)unused;
    ++*(int32_t *)aicpu_abi_op_tensor_data(aicpu_abi_op_node_tensor(context, AICPU_OP_INPUT, 0));
    return 0;
}

static aclOpExecutor *plan_increment(const aclTensor *tensor)
{
    define_operator("Increment", increment, NULL);
    return plan_operator("Increment", &tensor, 1);
}

static void assert_no_tensor(const aclTensor *tensor, const char *reason)
{
    cr_assert_null(tensor);
    assert_has(aclGetRecentErrMsg(), reason);
}

Test(operator_aclnn, an_impossible_tensor_is_refused_with_the_reason)
{
    const int64_t dims[26] = { 2, 2 };
    const int64_t backwards[] = { -2, 1 };
    const int64_t far[] = { INT64_MAX, INT64_MAX };
    assert_no_tensor(new_vector(-1, 0, NULL), "a dimension is negative");
    assert_no_tensor(new_vector(1, -1, NULL), "its offset is negative");
    assert_no_tensor(new_vector(INT64_MAX, 0, NULL), "beyond any memory");
    assert_no_tensor(aclCreateTensor(dims, 26, ACL_INT8, NULL, 0, ACL_FORMAT_ND, NULL, 0, NULL),
                     "at most 25");
    assert_no_tensor(aclCreateTensor(NULL, 2, ACL_INT8, NULL, 0, ACL_FORMAT_ND, NULL, 0, NULL),
                     "are NULL");
    assert_no_tensor(aclCreateTensor(dims, 2, ACL_INT8, backwards, 0, ACL_FORMAT_ND, NULL, 0, NULL),
                     "a stride is negative");
    assert_no_tensor(aclCreateTensor(dims, 2, ACL_INT8, far, 0, ACL_FORMAT_ND, NULL, 0, NULL),
                     "beyond any memory");
    assert_no_tensor(
        aclCreateTensor(dims, 2, ACL_DT_UNDEFINED, NULL, 0, ACL_FORMAT_ND, NULL, 0, NULL),
        "its type is unknown");
    assert_no_tensor(aclCreateTensor(dims, 2, ACL_INT4, NULL, 1, ACL_FORMAT_ND, NULL, 0, NULL),
                     "no whole number of bytes");
    cr_assert_null(aclCreateIntArray(dims, (uint64_t)-1));
    cr_assert_null(aclCreateScalar(NULL, ACL_FLOAT));
}

Test(operator_aclnn, a_tensor_tells_what_it_was_made_from)
{
    const int64_t dims[] = { 2, 3 };
    aclTensor *tensor =
        aclCreateTensor(dims, 2, ACL_BF16, NULL, 5, ACL_FORMAT_NC, NULL, 0, &tensor);
    aclDataType type;
    aclFormat format;
    int64_t offset;
    void *data;
    assert_ok(aclGetDataType(tensor, &type));
    assert_ok(aclGetFormat(tensor, &format));
    assert_ok(aclGetViewOffset(tensor, &offset));
    assert_ok(aclGetRawTensorAddr(tensor, &data));
    cr_assert(type == ACL_BF16 && format == ACL_FORMAT_NC && offset == 5 && data == &tensor);
    assert_fails(aclGetDataType(tensor, NULL), ACLNN_ERR_PARAM_NULLPTR, "`type` is NULL");
    assert_ok(aclDestroyTensor(tensor));
}

Test(operator_aclnn, a_dead_or_foreign_handle_is_refused)
{
    const aclTensor *tensor = new_vector(1, 0, NULL);
    const aclTensorList *list = aclCreateTensorList(&tensor, 1);
    assert_fails(aclDestroyTensor((const aclTensor *)list), ACLNN_ERR_PARAM_INVALID,
                 "the aclTensor is something else");
    assert_ok(aclDestroyTensorList(list));
    assert_fails(aclDestroyTensor(tensor), ACLNN_ERR_PARAM_INVALID, "has been destroyed");
    assert_ok(aclDestroyTensor(NULL));
}

Test(operator_aclnn, an_executor_runs_once_and_may_still_be_destroyed)
{
    int32_t *counts = new_device_memory(2 * sizeof *counts);
    aclTensor *tensor = new_vector(1, 1, counts);
    aclOpExecutor *used = plan_increment(tensor);
    assert_ok(aicpu_abi_nn_run(NULL, 0, used, NULL));
    assert_fails(aicpu_abi_nn_run(NULL, 0, used, NULL), ACLNN_ERR_PARAM_INVALID, "used up");

    /* The next executor takes the first one's place, and its task outlives the tensor. */
    aclOpExecutor *next = plan_increment(tensor);
    assert_ok(aclDestroyAclOpExecutor(used));
    assert_ok(aclDestroyTensor(tensor));
    assert_ok(aicpu_abi_nn_run(NULL, 0, next, NULL));
    assert_ok(aclrtSynchronizeStream(NULL));
    cr_assert(counts[0] == 0 && counts[1] == 2);
}

Test(operator_aclnn, a_repeatable_executor_follows_a_new_address_but_queued_runs_do_not)
{
    int32_t *counts = new_device_memory(2 * sizeof *counts);
    aclTensor *tensor = new_vector(1, 0, counts);
    aclOpExecutor *executor = plan_increment(tensor);
    aclrtStream stream = new_held_stream();
    assert_ok(aclSetAclOpExecutorRepeatable(executor));
    assert_ok(aicpu_abi_nn_run(NULL, 0, executor, stream));
    assert_ok(aclSetInputTensorAddr(executor, 0, tensor, counts + 1));
    assert_ok(aicpu_abi_nn_run(NULL, 0, executor, stream));
    assert_ok(aicpu_abi_nn_run(NULL, 0, executor, stream));
    assert_ok(aclDestroyAclOpExecutor(executor));
    assert_equal(pending(stream), 3);
    assert_ok(aicpu_stream_release(stream));
    assert_ok(aclrtSynchronizeStream(stream));
    cr_assert(counts[0] == 1 && counts[1] == 2);
}

Test(operator_aclnn, a_refused_launch_keeps_its_executor)
{
    int32_t *count = new_device_memory(sizeof *count);
    aclOpExecutor *executor = plan_increment(new_vector(1, 0, count));
    assert_equal(aicpu_abi_nn_run(NULL, 0, executor, count), ACLNN_ERR_RUNTIME_ERROR);
    assert_has(aclGetRecentErrMsg(), "is no stream");
    assert_ok(aicpu_abi_nn_run(NULL, 0, executor, NULL));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(*count, 1);
}

static uint32_t inspect_inputs(void *unused, struct aicpu_op_node *context)
{
    (void)unused;
    const struct aicpu_op_tensor *absent = aicpu_abi_op_node_tensor(context, AICPU_OP_INPUT, 0);
    const struct aicpu_op_tensor *given = aicpu_abi_op_node_tensor(context, AICPU_OP_INPUT, 1);
    const int16_t *values = aicpu_abi_op_tensor_data(given);
    return aicpu_abi_op_tensor_data(absent) || !aicpu_abi_op_tensor_is_empty(absent) ||
           strcmp(aicpu_abi_op_tensor_name(given), "f(a, b)") != 0 ||
           aicpu_abi_op_tensor_size(given) != 2 * sizeof *values || values[0] != 2 ||
           values[1] != -7;
}

Test(operator_aclnn, an_absent_input_keeps_its_index_and_a_constant_travels_with_the_task)
{
    define_operator("Inspect", inspect_inputs, NULL);
    aclOpExecutor *maker = aicpu_abi_nn_executor();
    const double values[] = { 2.5, -7 };
    const aclTensor *inputs[] = { NULL,
                                  aicpu_abi_nn_constant(maker, values, 2, ACL_DOUBLE, ACL_INT16) };
    aclrtStream stream = new_held_stream();
    assert_ok(aicpu_abi_nn_run(NULL, 0, plan_operator("Inspect", inputs, 2), stream));
    assert_ok(aclDestroyAclOpExecutor(maker));
    assert_ok(aicpu_stream_release(stream));
    assert_ok(aclrtSynchronizeStream(stream));
}

Test(operator_aclnn, numbers_convert_exactly_or_fail_by_name)
{
    cr_redirect_stderr();
    uint64_t wide;
    uint16_t half;
    cr_assert(aicpu_abi_nn_convert(&wide, ACL_UINT64, &(int64_t){ INT64_MAX }, ACL_INT64));
    assert_equal(wide, INT64_MAX);
    cr_assert(aicpu_abi_nn_convert(&half, ACL_FLOAT16, &(bool){ true }, ACL_BOOL));
    assert_equal(half, 0x3C00);
    cr_assert(!aicpu_abi_nn_convert(&wide, ACL_COMPLEX64, &half, ACL_FLOAT16));
    assert_has(take_stderr(),
               "aicpu lacks the conversion of a value from DT_FLOAT16 to DT_COMPLEX64");
}
