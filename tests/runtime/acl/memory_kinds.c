/* Two-dimensional copies, fills, registered memory, several devices, and what can be asked. */
#include "runtime/fixtures.h"

TestSuite(memory_kinds, .init = start_on_first_of_two_devices);

Test(memory_kinds, a_2d_copy_moves_rows)
{
    char *device = new_device_memory(8);
    char back[] = "......";
    assert_ok(aclrtMemcpy2d(device, 4, "ab-cd", 3, 2, 2, ACL_MEMCPY_HOST_TO_DEVICE));
    assert_ok(aclrtMemcpy2dAsync(back, 3, device, 4, 2, 2, ACL_MEMCPY_DEVICE_TO_HOST, NULL));
    cr_assert_str_eq(back, "ab.cd.");
    assert_invalid(aclrtMemcpy2d(device, 4, device, 4, 2, 1, ACL_MEMCPY_DEVICE_TO_DEVICE), "kind");
    assert_invalid(aclrtMemcpy2d(device, 1, back, 3, 2, 2, ACL_MEMCPY_HOST_TO_DEVICE), "pitch");
    assert_invalid(aclrtMemcpy2d(device, 400, back, 3, 2, 2, ACL_MEMCPY_HOST_TO_DEVICE),
                   "allocation");
}

Test(memory_kinds, fills_are_queued)
{
    uint32_t *words = new_device_memory(12);
    aclrtStream stream = new_held_stream();
    assert_ok(aclrtMemsetAsync(words, 12, 0x11, 12, stream));
    assert_ok(aclrtMemsetD32Async(words, 12, 0x01020304, 2, stream));
    assert_equal(words[0], 0);
    assert_ok(aclrtDestroyStream(stream));
    cr_assert(words[1] == 0x01020304 && words[2] == 0x11111111);
    assert_invalid(aclrtMemsetD32(words, 12, 0, 4), "capacity");
}

Test(memory_kinds, registered_memory_counts_as_pinned)
{
    static _Alignas(4096) char host[100];
    void *mapped;
    assert_fails(aclrtHostGetDevicePointer(host, &mapped, 0), ACL_ERROR_HOST_MEMORY_NOT_REGISTERED,
                 "MAPPED");
    assert_ok(aclrtHostRegisterV2(host, sizeof host, ACL_HOST_REG_MAPPED | ACL_HOST_REG_PINNED));
    assert_fails(aclrtHostRegisterV2(host + 1, 1, ACL_HOST_REG_MAPPED),
                 ACL_ERROR_HOST_MEMORY_ALREADY_REGISTERED, "overlaps");
    assert_ok(aclrtHostGetDevicePointer(host + 8, &mapped, 0));
    aclrtStream stream = new_held_stream();
    assert_ok(
        aclrtMemcpyAsync(host, 8, new_device_memory(8), 8, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    assert_equal(pending(stream), 1);
    assert_ok(aclrtHostUnregister(host));
    assert_fails(aclrtHostUnregister(host), ACL_ERROR_HOST_MEMORY_NOT_REGISTERED, "no registered");
    assert_invalid(aclrtHostRegisterV2(new_pinned_memory(8), 8, ACL_HOST_REG_PINNED),
                   "pinned already");
}

Test(memory_kinds, a_copy_between_devices_needs_peer_access)
{
    void *first = new_device_memory(8);
    assert_ok(aclrtSetDevice(1));
    char *second = new_device_memory(8);
    assert_invalid(aclrtMemcpy(second, 8, first, 8, ACL_MEMCPY_DEVICE_TO_DEVICE),
                   "aclrtDeviceEnablePeerAccess");
    assert_ok(aclrtDeviceEnablePeerAccess(0, 0));
    assert_ok(aclrtMemcpy(second, 8, first, 8, ACL_MEMCPY_DEVICE_TO_DEVICE));
    aclrtPtrAttributes attributes;
    assert_ok(aclrtPointerGetAttributes(second + 3, &attributes));
    cr_assert(attributes.location.type == ACL_MEM_LOCATION_TYPE_DEVICE &&
              attributes.location.id == 1);
}

Test(memory_kinds, free_memory_follows_the_padded_sizes)
{
    void *memory;
    size_t free_bytes;
    size_t total;
    assert_ok(aclrtMalloc(&memory, 1, ACL_MEM_MALLOC_HUGE_ONLY));
    assert_ok(aclrtMallocAlign32(&memory, 1, ACL_MEM_MALLOC_HUGE_ONLY));
    assert_ok(aclrtGetMemInfo(ACL_HBM_MEM, &free_bytes, &total));
    assert_equal(total - free_bytes, 96);
}

Test(memory_kinds, a_free_with_sync_waits)
{
    static struct gate gate;
    void *memory = new_device_memory(8);
    hold(new_stream(), &gate);
    open_when_blocked(&gate);
    const aclError error = aclrtFreeWithDevSync(memory);
    cr_assert(error == ACL_SUCCESS && gate.passed);
}

TestSuite(visible_devices, .init = start_bare);

Test(visible_devices, the_list_ends_at_its_first_bad_id)
{
    setenv("AICPU_DEVICES", "8", 1);
    setenv("ASCEND_RT_VISIBLE_DEVICES", "1,3,8,4", 1);
    uint32_t count;
    int64_t chip;
    assert_ok(aclrtGetDeviceCount(&count));
    assert_ok(aclrtGetDeviceInfo(1, ACL_DEV_ATTR_PHY_CHIP_ID, &chip));
    cr_assert(count == 2 && chip == 3);
    cr_assert_str_eq(aclrtGetSocName(), "Ascend910B3");
}

Test(visible_devices, the_last_reference_finalizes)
{
    uint64_t left;
    int32_t is_active;
    assert_ok(aclInit(NULL));
    assert_equal(aclInit(NULL), ACL_ERROR_REPEAT_INITIALIZE);
    assert_ok(aclrtSetDevice(0));
    for (int expected = 1; expected >= 0; expected--) {
        assert_ok(aclFinalizeReference(&left));
        assert_ok(aclrtGetPrimaryCtxState(0, NULL, &is_active));
        cr_assert(left == (uint64_t)expected && is_active == expected);
    }
}
