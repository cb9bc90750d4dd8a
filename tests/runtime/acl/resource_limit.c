/* resource_limit.c: resource limits, and the queries of what a device can do. */
#include "runtime/fixtures.h"

TestSuite(resource_limit, .init = start_on_first_of_two_devices);

#define VECTOR ACL_RT_DEV_RES_VECTOR_CORE

static uint32_t limit_of_stream(aclrtStream stream)
{
    uint32_t value;
    assert_ok(aclrtGetStreamResLimit(stream, VECTOR, &value));
    return value;
}

static uint32_t limit_of_thread(void)
{
    uint32_t value;
    assert_ok(aclrtGetResInCurrentThread(VECTOR, &value));
    return value;
}

Test(resource_limit, a_stream_overrides_its_device_which_overrides_the_chip)
{
    aclrtStream stream = new_stream();
    assert_equal(limit_of_stream(stream), 40);
    assert_ok(aclrtSetDeviceResLimit(0, VECTOR, 16));
    assert_equal(limit_of_stream(stream), 16);
    assert_ok(aclrtSetStreamResLimit(stream, VECTOR, 20));
    assert_equal(limit_of_stream(stream), 20);
    assert_equal(limit_of_stream(NULL), 16);
    uint32_t value;
    assert_ok(aclrtGetDeviceResLimit(0, ACL_RT_DEV_RES_CUBE_CORE, &value));
    assert_equal(value, 20);
    assert_ok(aclrtGetDeviceResLimit(1, VECTOR, &value));
    assert_equal(value, 40);
    assert_ok(aclrtResetStreamResLimit(stream));
    assert_equal(limit_of_stream(stream), 16);
    assert_ok(aclrtResetDeviceResLimit(0));
    assert_equal(limit_of_stream(stream), 40);
}

Test(resource_limit, a_thread_reads_the_limit_of_the_stream_that_it_uses)
{
    aclrtStream stream = new_stream();
    assert_ok(aclrtSetStreamResLimit(stream, VECTOR, 0));
    assert_equal(limit_of_thread(), 40);
    assert_ok(aclrtUseStreamResInCurrentThread(stream));
    assert_ok(aclrtUnuseStreamResInCurrentThread(new_stream()));
    assert_equal(limit_of_thread(), 0);
    assert_ok(aclrtUnuseStreamResInCurrentThread(stream));
    assert_equal(limit_of_thread(), 40);
    assert_ok(aclrtUseStreamResInCurrentThread(stream));
    assert_ok(aclrtDestroyStream(stream));
    assert_equal(limit_of_stream(new_stream()), 40);
    assert_equal(limit_of_thread(), 40);
}

Test(resource_limit, a_bad_limit_is_refused)
{
    assert_invalid(aclrtSetDeviceResLimit(0, VECTOR, 41), "only 40 such cores");
    assert_invalid(aclrtSetStreamResLimit(NULL, 2, 1), "no type of resource");
}

Test(resource_limit, the_device_says_what_it_can_run)
{
    int32_t value = -1;
    assert_ok(aclrtGetDeviceCapability(0, ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV, &value));
    assert_equal(value, ACL_DEV_FEATURE_NOT_SUPPORT);
    assert_invalid(aclrtGetDeviceCapability(0, 2, &value), "no feature");
    const char *const chips[] = { "Ascend310P3", aclrtGetSocName(), "Ascend910", "Ascend910_9391" };
    for (size_t i = 0; i < COUNT_OF(chips); i++) {
        assert_ok(aclrtCheckArchCompatibility(chips[i], &value));
        assert_equal(value, i % 2);
    }
    assert_invalid(aclrtCheckArchCompatibility("", &value), "is no chip");
}
