/* Tensors, attributes and nodes, and the checks that operators begin with. */
#include "runtime/operator/fixtures.h"

TestSuite(operator_node, .init = start_bare);

static struct aicpu_op_tensor *add_tensor(struct aicpu_op_node *node, enum aicpu_op_side side,
                                          int64_t length, void *data)
{
    struct aicpu_op_tensor *tensor = aicpu_abi_op_node_add(node, side);
    aicpu_abi_op_shape_set_dims(aicpu_abi_op_tensor_shape(tensor), &length, 1);
    aicpu_abi_op_tensor_set_data(tensor, data);
    return tensor;
}

Test(operator_node, only_types_of_whole_bytes_have_a_size)
{
    assert_equal(aicpu_abi_op_type_size(ACL_COMPLEX64), 8);
    assert_equal(aicpu_abi_op_type_size(ACL_BOOL), 1);
    assert_equal(aicpu_abi_op_type_size(ACL_FLOAT8_E5M2), 1);
    const int sizeless[] = { ACL_STRING, ACL_INT4, ACL_FLOAT6_E2M3, 5, 28, 42, -1, 1000 };
    for (size_t i = 0; i < COUNT_OF(sizeless); i++)
        assert_equal(aicpu_abi_op_type_size(sizeless[i]), -1);
    cr_assert_str_eq(aicpu_abi_op_type_name(ACL_BF16), "DT_BFLOAT16");
    cr_assert_str_eq(aicpu_abi_op_format_name(42), "FORMAT_NULL");
    cr_assert_null(aicpu_abi_op_format_name(-1));
}

Test(operator_node, a_shape_counts_its_elements_or_says_that_it_cannot)
{
    const struct {
        size_t rank;
        int64_t dims[3];
        int64_t elements;
        int64_t bytes;
    } cases[] = {
        { 0, { 0 }, 1, 4 },
        { 3, { 2, 3, 4 }, 24, 96 },
        { 2, { 2, -1 }, -1, -1 },
        { 2, { 0, -1 }, -1, -1 },
        { 2, { INT64_MAX, 2 }, -1, -1 },
        { 1, { INT64_MAX }, INT64_MAX, -1 },
        { 3, { INT64_MAX, 2, 0 }, 0, 0 },
    };
    struct aicpu_op_tensor *tensor = aicpu_abi_op_tensor_new();
    struct aicpu_op_shape *shape = aicpu_abi_op_tensor_shape(tensor);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        aicpu_abi_op_shape_set_dims(shape, cases[i].dims, cases[i].rank);
        aicpu_abi_op_shape_copy(shape, shape);
        assert_equal(aicpu_abi_op_shape_elements(shape), cases[i].elements);
        assert_equal(aicpu_abi_op_tensor_size_by_shape(tensor), cases[i].bytes);
    }
    aicpu_abi_op_tensor_release(tensor);
}

Test(operator_node, an_attribute_holds_one_kind_at_a_time)
{
    const unsigned strings = AICPU_OP_STRING | AICPU_OP_LIST;
    struct aicpu_op_attr *attr = aicpu_abi_op_attr_new();
    aicpu_abi_op_attr_add(attr, AICPU_OP_INT, &(int64_t){ 1 }, sizeof(int64_t));
    aicpu_abi_op_attr_add(attr, AICPU_OP_INT, &(int64_t){ 2 }, sizeof(int64_t));
    size_t size;
    assert_equal(*(const int64_t *)aicpu_abi_op_attr_item(attr, AICPU_OP_INT, 0, &size), 2);
    assert_equal(aicpu_abi_op_attr_count(attr, AICPU_OP_INT), 1);
    cr_assert_null(aicpu_abi_op_attr_item(attr, AICPU_OP_FLOAT, 0, &size));

    const char text[] = "some text that is longer than a word";
    for (size_t length = 0; length < sizeof text; length++)
        aicpu_abi_op_attr_add(attr, strings, text, length);
    assert_equal(aicpu_abi_op_attr_count(attr, AICPU_OP_INT), 0);
    for (size_t length = 0; length < sizeof text; length++) {
        const char *item = aicpu_abi_op_attr_item(attr, strings, length, &size);
        assert_equal(size, length);
        assert_equal(memcmp(item, text, length), 0);
    }
    aicpu_abi_op_attr_release(attr);
}

Test(operator_node, a_context_shares_tensors_and_outlives_its_node)
{
    struct aicpu_op_node *node = aicpu_abi_op_node_new();
    struct aicpu_op_node *context = aicpu_abi_op_node_new();
    struct aicpu_op_attr *attr = aicpu_abi_op_attr_new();
    struct aicpu_op_tensor *tensor = add_tensor(node, AICPU_OP_OUTPUT, 3, NULL);
    aicpu_abi_op_attr_add(attr, AICPU_OP_BOOL, &(bool){ true }, sizeof(bool));
    aicpu_abi_op_node_set_attr(node, "flag", attr);
    aicpu_abi_op_attr_clear(attr);
    aicpu_abi_op_attr_release(attr);
    aicpu_abi_op_node_share(context, node);
    aicpu_abi_op_node_share(context, node);
    aicpu_abi_op_node_free(node);

    assert_equal(aicpu_abi_op_node_count(context, AICPU_OP_OUTPUT), 1);
    cr_assert_eq(aicpu_abi_op_node_tensor(context, AICPU_OP_OUTPUT, 0), tensor);
    cr_assert_null(aicpu_abi_op_node_tensor(context, AICPU_OP_INPUT, 0));
    assert_equal(aicpu_abi_op_attr_count(aicpu_abi_op_node_attr(context, "flag"), AICPU_OP_BOOL),
                 1);
    cr_assert_null(aicpu_abi_op_node_attr(context, "other"));
    aicpu_abi_op_node_free(context);
}

Test(operator_node, the_normal_check_counts_tensors_and_needs_their_data)
{
    cr_redirect_stderr();
    float data;
    struct aicpu_op_node *node = aicpu_abi_op_node_new();
    aicpu_abi_op_node_set_type(node, "Add");
    add_tensor(node, AICPU_OP_INPUT, 0, NULL);
    struct aicpu_op_tensor *second = add_tensor(node, AICPU_OP_INPUT, 1, NULL);
    add_tensor(node, AICPU_OP_OUTPUT, 1, &data);
    assert_equal(aicpu_abi_op_check_tensors(node, 1, 1), STATUS_OK);
    assert_equal(aicpu_abi_op_check_tensors(node, (uint32_t)-1, (uint32_t)-2), STATUS_OK);
    assert_equal(aicpu_abi_op_check_math(node), STATUS_OK);
    cr_assert_str_empty(take_stderr());

    assert_equal(aicpu_abi_op_check_tensors(node, 2, 1), STATUS_PARAM_INVALID);
    assert_has(take_stderr(), "input 1 of Add has no data");
    assert_equal(aicpu_abi_op_check_tensors(node, 3, 1), STATUS_PARAM_INVALID);
    assert_has(take_stderr(), "Add needs 3 inputs, but has 2");
    assert_equal(aicpu_abi_op_check_tensors(node, 1, 0), STATUS_PARAM_INVALID);
    aicpu_abi_op_tensor_set_type(second, ACL_INT8);
    assert_equal(aicpu_abi_op_check_math(node), STATUS_PARAM_INVALID);
    aicpu_abi_op_node_free(node);
}

Test(operator_node, the_log_survives_a_wrong_format_and_obeys_its_level)
{
    cr_redirect_stderr();
    setenv("ASCEND_GLOBAL_LOG_LEVEL", "2", 1);
    cr_assert(aicpu_abi_op_logs(AICPU_OP_WARNING) && !aicpu_abi_op_logs(AICPU_OP_INFO));
    const struct aicpu_op_value seven = { AICPU_OP_SIGNED, sizeof(int), 7, 0 };
    aicpu_abi_op_log(AICPU_OP_ERROR,
                     &(struct aicpu_op_message){ "a/b.cpp", 3, "%s and %d\n", &seven, 1 });
    cr_assert_str_eq(take_stderr(), "[ERROR] b.cpp:3: 7 and %d\n");
}
