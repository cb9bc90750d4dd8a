/* Allocating, filling and freeing. */
#include "runtime/fixtures.h"

TestSuite(memory, .init = start_on_device);

Test(memory, blocks_are_aligned_and_not_zeroed)
{
    const size_t sizes[] = { 1, 31, 64, 1000, MIB };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        void *blocks[2];
        assert_ok(aclrtMalloc(&blocks[0], sizes[i], ACL_MEM_MALLOC_HUGE_FIRST));
        assert_ok(aclrtMallocHost(&blocks[1], sizes[i]));
        for (size_t k = 0; k < COUNT_OF(blocks); k++) {
            assert_equal((uintptr_t)blocks[k] % 64, 0);
            assert_equal(((uint8_t *)blocks[k])[0], 0xA5);
            assert_equal(((uint8_t *)blocks[k])[sizes[i] - 1], 0xA5);
        }
        assert_ok(aclrtFree(blocks[0]));
        assert_ok(aclrtFreeHost(blocks[1]));
    }
}

Test(memory, every_policy_is_accepted)
{
    const int policies[] = { ACL_MEM_MALLOC_HUGE_ONLY, ACL_MEM_MALLOC_NORMAL_ONLY, 99 };
    for (size_t i = 0; i < COUNT_OF(policies); i++) {
        void *memory = NULL;
        assert_ok(aclrtMalloc(&memory, 8, (aclrtMemMallocPolicy)policies[i]));
        assert_ok(aclrtFree(memory));
    }
}

Test(memory, a_bad_size_is_refused)
{
    void *memory = NULL;
    assert_invalid(aclrtMalloc(&memory, 0, ACL_MEM_MALLOC_HUGE_FIRST), "the size is 0");
    assert_invalid(aclrtMallocHost(&memory, 0), "the size is 0");
    assert_fails(aclrtMalloc(&memory, 65537 * MIB, ACL_MEM_MALLOC_HUGE_FIRST), 207001, "device 0");
    assert_fails(aclrtMalloc(&memory, SIZE_MAX, ACL_MEM_MALLOC_HUGE_FIRST), 207001, "the size");
    assert_fails(aclrtMallocHost(&memory, SIZE_MAX), 207001, "the size");
    cr_assert_null(memory);
}

Test(memory, only_a_live_block_can_be_freed_and_only_by_its_own_function)
{
    char *device = new_device_memory(64);
    char *pinned = new_pinned_memory(64);
    char local = 0;
    assert_invalid(aclrtFree(NULL), "NULL");
    assert_invalid(aclrtFreeHost(NULL), "NULL");
    assert_invalid(aclrtFree(&local), "not from aclrtMalloc");
    assert_invalid(aclrtFreeHost(&local), "not from aclrtMallocHost");
    assert_invalid(aclrtFree(pinned), "free it with aclrtFreeHost");
    assert_invalid(aclrtFreeHost(device), "free it with aclrtFree");
    assert_invalid(aclrtFree(device + 8), "8 bytes into a block");

    assert_ok(aclrtFree(device));
    assert_ok(aclrtFreeHost(pinned));
    assert_invalid(aclrtFree(device), "freed before");
    assert_invalid(aclrtFreeHost(pinned), "freed before");
}

Test(memory, memset_fills_exactly_the_count_with_the_low_byte)
{
    char *blocks[] = { new_device_memory(8), new_pinned_memory(8) };
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        assert_ok(aclrtMemset(blocks[i] + 2, 6, 0x100 + 'x', 3));
        assert_ok(aclrtMemset(blocks[i], 8, 'y', 0));
        cr_assert_arr_eq(blocks[i], "\0\0xxx\0\0", 8);
    }
}

Test(memory, memset_refuses_a_bad_range_and_writes_nothing)
{
    char *pinned = new_pinned_memory(8);
    char local = 0;
    assert_invalid(aclrtMemset(NULL, 8, 1, 8), "NULL");
    assert_invalid(aclrtMemset(pinned, 4, 1, 5), "capacity, 4");
    assert_invalid(aclrtMemset(pinned, 9, 1, 9), "allocation of 8 bytes");
    assert_invalid(aclrtMemset(&local, 1, 1, 1), "use memset");
    cr_assert(!pinned[0] && !local);
}

Test(memory, a_device_block_is_padded_to_32_bytes_and_32_more)
{
    char *device = new_device_memory(33);
    assert_ok(aclrtMemset(device, 96, 1, 96));
    assert_invalid(aclrtMemset(device, 97, 1, 97), "allocation of 33 bytes");
}

struct late_write {
    struct gate *gate;
    char *block;
    size_t size;
};

static uint32_t write_late(void *args)
{
    const struct late_write *write = args;
    write->gate->arrived++;
    await_at_least(&write->gate->open, 1);
    memset(write->block, 0xEE, write->size);
    write->gate->passed++;
    return 0;
}

/* The vendor documents a program that tears everything down under a running kernel. */
static void free_under_a_running_kernel(struct gate *gate, size_t size)
{
    assert_ok(aclInit(NULL));
    assert_ok(aclrtSetDevice(0));
    aclrtContext context = new_context(0);
    aclrtStream stream = new_stream();
    aclrtEvent event = new_event();
    const struct late_write write = { gate, new_device_memory(size), size };
    assert_ok(aicpu_launch(write_late, 1, stream, &write, sizeof write));
    assert_ok(aclrtRecordEvent(event, stream));
    await_at_least(&gate->arrived, 1);

    assert_ok(aclrtFree(write.block));
    assert_ok(aclrtDestroyEvent(event));
    assert_ok(aclrtDestroyStreamForce(stream));
    assert_ok(aclrtDestroyContext(context));
    assert_ok(aclrtResetDeviceForce(0));
    assert_ok(aclFinalize());

    assert_ok(aclInit(NULL));
    assert_ok(aclrtSetDevice(0));
    const char *next = new_device_memory(size);
    gate->open = 1;
    await_at_least(&gate->passed, 1);
    cr_assert_null(memchr(next, 0xEE, size));
    assert_ok(aclFinalize());
}

Test(memory, a_block_freed_under_a_running_kernel_is_not_reused)
{
    static struct gate gates[2];
    free_under_a_running_kernel(&gates[0], 256);
    free_under_a_running_kernel(&gates[1], 4 * MIB);
}
