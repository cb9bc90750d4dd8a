/* Choosing, describing and releasing devices, and the settings that shape them. */

#include "runtime/fixtures.h"

TestSuite(device, .init = start_bare);

static int64_t attribute(uint32_t device, aclrtDevAttr which)
{
    int64_t value = -1;
    assert_ok(aclrtGetDeviceInfo(device, which, &value));
    return value;
}

static uint32_t device_count(void)
{
    uint32_t count = 0;
    assert_ok(aclrtGetDeviceCount(&count));
    return count;
}

Test(device, there_is_one_910b3_by_default)
{
    assert_equal(device_count(), 1);
    assert_equal(attribute(0, ACL_DEV_ATTR_AICORE_CORE_NUM), 20);
    assert_equal(attribute(0, ACL_DEV_ATTR_CUBE_CORE_NUM), 20);
    assert_equal(attribute(0, ACL_DEV_ATTR_VECTOR_CORE_NUM), 40);
    assert_equal(attribute(0, ACL_DEV_ATTR_NPU_ARCH), 2201);
    assert_equal(attribute(0, ACL_DEV_ATTR_WARP_SIZE), 0);
    assert_equal(attribute(0, ACL_DEV_ATTR_IS_VIRTUAL), 0);
    assert_equal(attribute(0, ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE), 65536 * MIB);
    assert_equal(attribute(0, ACL_DEV_ATTR_L2_CACHE_SIZE), 192 * MIB);
    cr_assert_gt(attribute(0, ACL_DEV_ATTR_AICPU_CORE_NUM), 0);
}

Test(device, the_environment_sets_the_count_and_the_chip)
{
    setenv("AICPU_DEVICES", "8", 1);
    setenv("AICPU_SOC", "Ascend910B2", 1);
    assert_equal(device_count(), 8);
    assert_equal(attribute(7, ACL_DEV_ATTR_CUBE_CORE_NUM), 24);
    assert_equal(attribute(7, ACL_DEV_ATTR_VECTOR_CORE_NUM), 48);
    assert_equal(attribute(7, ACL_DEV_ATTR_PHY_CHIP_ID), 7);

    int32_t device = -1;
    assert_ok(aclrtSetDevice(7));
    assert_ok(aclrtGetDevice(&device));
    assert_equal(device, 7);
}

static void expect_setting_refused(const char *name, const char *value, const char *cure)
{
    cr_redirect_stderr();
    setenv(name, value, 1);
    assert_invalid(aclInit(NULL), name);
    assert_invalid(aclrtSetDevice(0), cure);
    assert_equal(occurrences(take_stderr(), "aicpu: error: environment: "), 1);
}

Test(device, a_bad_chip_name_is_refused)
{
    expect_setting_refused("AICPU_SOC", "910B", "Ascend910B3");
}

Test(device, a_chip_name_that_is_cut_short_is_refused)
{
    expect_setting_refused("AICPU_SOC", "Ascend910_938", "Ascend910_9382");
}

Test(device, an_ascend_950_runs_only_its_own_code)
{
    setenv("AICPU_SOC", "ascend950dt_9581", 1);
    cr_assert_str_eq(aclrtGetSocName(), "Ascend950DT_9581");
    assert_equal(attribute(0, ACL_DEV_ATTR_NPU_ARCH), 3510);
    const char *const chips[] = { "Ascend910B3", "ascend950pr_9599", "Ascend910_9391" };
    for (size_t i = 0; i < COUNT_OF(chips); i++) {
        int32_t is_compatible = -1;
        assert_ok(aclrtCheckArchCompatibility(chips[i], &is_compatible));
        assert_equal(is_compatible, i % 2);
    }
    void *address;
    assert_fails(aclrtGetHardwareSyncAddr(&address), ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                 "no such address");
}

Test(device, new_memory_can_be_all_zeros)
{
    setenv("AICPU_FILL", "0", 1);
    assert_ok(aclrtSetDevice(0));
    /* The heap soon starts to reuse the block, with what the last round wrote. */
    for (int round = 0; round < 40; round++) {
        uint8_t *block;
        assert_ok(aclrtMalloc((void **)&block, 2 * MIB, ACL_MEM_MALLOC_HUGE_FIRST));
        assert_equal(block[0] | block[2 * MIB - 1], 0);
        block[2 * MIB - 1] = 1;
        assert_ok(aclrtFree(block));
    }
}

Test(device, new_memory_can_hold_any_byte)
{
    setenv("AICPU_FILL", "200", 1);
    assert_ok(aclrtSetDevice(0));
    uint8_t *block;
    assert_ok(aclrtMalloc((void **)&block, 2 * MIB, ACL_MEM_MALLOC_HUGE_FIRST));
    assert_equal(block[0], 200);
    assert_equal(block[2 * MIB - 1], 200);
}

Test(device, a_fill_above_a_byte_is_refused)
{
    expect_setting_refused("AICPU_FILL", "256", "set it to a byte");
}

Test(device, a_fill_that_is_no_number_is_refused)
{
    expect_setting_refused("AICPU_FILL", "FF", "set it to a byte");
}

Test(device, a_bad_worker_count_is_refused)
{
    expect_setting_refused("AICPU_WORKERS", "0", "from 1 to 1024");
}

Test(device, a_bad_device_count_is_refused)
{
    expect_setting_refused("AICPU_DEVICES", "2x", "from 1 to 64");
}

Test(device, an_id_out_of_range_is_refused)
{
    const int32_t ids[] = { -1, 1, 64, INT32_MAX, INT32_MIN };
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        aclrtContext context = NULL;
        int64_t value = 0;
        assert_fails(aclrtSetDevice(ids[i]), 107001, "AICPU_DEVICES");
        assert_fails(aclrtResetDevice(ids[i]), 107001, "AICPU_DEVICES");
        assert_fails(aclrtResetDeviceForce(ids[i]), 107001, "AICPU_DEVICES");
        assert_fails(aclrtCreateContext(&context, ids[i]), 107001, "AICPU_DEVICES");
        assert_fails(aclrtGetDeviceInfo((uint32_t)ids[i], ACL_DEV_ATTR_NPU_ARCH, &value), 107001,
                     "AICPU_DEVICES");
        cr_assert(!context && !value);
    }
}

Test(device, an_unknown_attribute_is_refused)
{
    int64_t value = 0;
    assert_invalid(aclrtGetDeviceInfo(0, (aclrtDevAttr)7, &value), "ACL_DEV_ATTR_");
}

Test(device, the_capabilities_are_those_of_the_chip)
{
    const int64_t expected[] = { 20, 40, attribute(0, ACL_DEV_ATTR_L2_CACHE_SIZE) };
    int64_t value = 0;
    for (int info = 0; info <= ACL_DEVICE_INFO_L2_SIZE; info++) {
        assert_ok(aclGetDeviceCapability(0, (aclDeviceInfo)info, &value));
        cr_assert_eq(value, expected[info]);
    }
    assert_invalid(aclGetDeviceCapability(0, ACL_DEVICE_INFO_UNDEFINED, &value), "-1 names no");
    assert_invalid(aclGetDeviceCapability(0, (aclDeviceInfo)3, &value), "3 names no");
    assert_fails(aclGetDeviceCapability(1, ACL_DEVICE_INFO_L2_SIZE, &value), 107001,
                 "AICPU_DEVICES");
}

Test(device, only_the_last_reset_releases_it)
{
    assert_ok(aclrtSetDevice(0));
    assert_ok(aclrtSetDevice(0));
    aclrtStream stream = new_stream();
    assert_ok(aclrtResetDevice(0));
    assert_ok(aclrtSynchronizeStream(stream));

    assert_ok(aclrtResetDevice(0));
    assert_fails(aclrtSynchronizeStream(stream), 107017, "destroyed");
    assert_fails(aclrtSynchronizeDevice(), 107002, "device reset");
    assert_fails(aclrtResetDevice(0), 107002, "not in use");
}

Test(device, a_forced_reset_ignores_the_count)
{
    assert_ok(aclrtSetDevice(0));
    assert_ok(aclrtSetDevice(0));
    assert_ok(aclrtResetDeviceForce(0));
    assert_fails(aclrtSynchronizeDevice(), 107002, "device reset");
    assert_fails(aclrtResetDeviceForce(0), 107002, "not in use");
}

Test(device, both_resets_wait_for_pending_work)
{
    static struct gate gates[2];
    aclError (*const resets[])(int32_t) = { aclrtResetDevice, aclrtResetDeviceForce };
    for (size_t i = 0; i < COUNT_OF(resets); i++) {
        assert_ok(aclrtSetDevice(0));
        queue_gate(new_stream(), 1, &gates[i]);
        open_when_blocked(&gates[i]);
        assert_ok(resets[i](0));
        assert_equal(gates[i].passed, 1);
    }
}

Test(device, a_reset_ends_contexts_but_not_memory_or_events)
{
    assert_ok(aclrtSetDevice(0));
    aclrtContext context = new_context(0);
    aclrtEvent event = new_event();
    assert_ok(aclrtRecordEvent(event, new_stream()));
    void *memory = new_device_memory(4);
    assert_ok(aclrtMemset(memory, 4, 'x', 3));

    assert_ok(aclrtResetDevice(0));
    assert_fails(aclrtSetCurrentContext(context), 107017, "destroyed");

    char text[4];
    assert_ok(aclrtSetDevice(0));
    assert_ok(aclrtMemcpy(text, 4, memory, 4, ACL_MEMCPY_DEVICE_TO_HOST));
    cr_assert_str_eq(text, "xxx");
    cr_assert(is_complete(event));
    assert_ok(aclrtRecordEvent(event, NULL));
    assert_ok(aclrtFree(memory));
}

Test(device, a_reset_leaves_other_devices_alone, .init = start_on_first_of_two_devices)
{
    static struct gate gate;
    assert_ok(aclrtSetDevice(1));
    hold(NULL, &gate);
    assert_ok(aclrtResetDevice(0));
    gate.open = 1;
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(gate.passed, 1);
}

Test(device, synchronize_waits_for_each_stream_of_the_context)
{
    static struct gate gates[2];
    assert_ok(aclrtSetDevice(0));
    aclrtStream streams[] = { NULL, new_stream() };
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        queue_gate(streams[i], 1, &gates[i]);
        open_when_blocked(&gates[i]);
        assert_ok(aclrtSynchronizeDevice());
        assert_equal(gates[i].passed, 1);
    }
}

Test(device, synchronize_does_not_wait_for_other_contexts)
{
    static struct gate gate;
    assert_ok(aclrtSetDevice(0));
    hold(NULL, &gate);
    new_context(0);
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(gate.passed, 0);
    gate.open = 1;
}
