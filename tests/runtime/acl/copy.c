/* aclrtMemcpy and aclrtMemcpyAsync. */
#include "runtime/fixtures.h"

enum {
    SIZE = 8
};

static char *device;
static char *pinned;
static char pageable[SIZE];
static struct gate gate;

static void start_with_buffers(void)
{
    start_on_device();
    device = new_device_memory(SIZE);
    pinned = new_pinned_memory(SIZE);
}

TestSuite(copy, .init = start_with_buffers);

static aclError copy_async(void *to, const void *from, aclrtMemcpyKind kind)
{
    return aclrtMemcpyAsync(to, SIZE, from, SIZE, kind, NULL);
}

Test(copy, memcpy_goes_between_any_two_places_whatever_the_kind)
{
    char *const places[] = { device, pinned, pageable };
    char *const sources[] = { new_device_memory(SIZE), new_pinned_memory(SIZE), (char[SIZE]){ 0 } };
    int byte = 0;
    for (int kind = 0; kind <= ACL_MEMCPY_INTER_DEVICE_TO_DEVICE; kind++) {
        for (size_t pair = 0; pair < 9; pair++) {
            char *to = places[pair / 3];
            const char *from = memset(sources[pair % 3], ++byte, SIZE);
            assert_ok(aclrtMemcpy(to, SIZE, from, SIZE, (aclrtMemcpyKind)kind));
            assert_equal(memcmp(to, from, SIZE), 0);
        }
    }
}

Test(copy, interior_and_overlapping_ranges_work)
{
    assert_ok(aclrtMemcpy(device, SIZE, "abcdefg", SIZE, ACL_MEMCPY_HOST_TO_DEVICE));
    assert_ok(aclrtMemcpy(device + 1, SIZE - 1, device, 4, ACL_MEMCPY_DEVICE_TO_DEVICE));
    cr_assert_str_eq(device, "aabcdfg");
}

Test(copy, memcpy_and_memset_wait_for_no_stream)
{
    hold(NULL, &gate);
    assert_ok(aclrtMemset(device, SIZE, 'x', 2));
    assert_ok(aclrtMemcpy(pageable, SIZE, device, SIZE, ACL_MEMCPY_DEVICE_TO_HOST));
    cr_assert_str_eq(pageable, "xx");
    gate.open = 1;
}

Test(copy, zero_bytes_succeed)
{
    assert_ok(aclrtMemcpy(NULL, 0, NULL, 0, ACL_MEMCPY_HOST_TO_DEVICE));
    assert_ok(aclrtMemcpyAsync(NULL, 0, NULL, 0, ACL_MEMCPY_HOST_TO_DEVICE, NULL));
    assert_ok(aclrtMemcpy(device, SIZE, "x", 0, ACL_MEMCPY_HOST_TO_DEVICE));
    assert_equal(device[0], 0);
}

static aclError on_default_stream(void *to, size_t capacity, const void *from, size_t count,
                                  aclrtMemcpyKind kind)
{
    return aclrtMemcpyAsync(to, capacity, from, count, kind, NULL);
}

Test(copy, a_bad_range_is_refused_and_nothing_is_written)
{
    aclError (*const copies[])(void *, size_t, const void *, size_t,
                               aclrtMemcpyKind) = { aclrtMemcpy, on_default_stream };
    const aclrtMemcpyKind kind = ACL_MEMCPY_DEFAULT;
    static const char large[100] = "x";
    pinned[0] = 'x';
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        assert_invalid(copies[i](NULL, 1, pinned, 1, kind), "the destination is NULL");
        assert_invalid(copies[i](device, 1, NULL, 1, kind), "the source is NULL");
        assert_invalid(copies[i](device, 1, pinned, 2, kind), "capacity, 1");
        assert_invalid(copies[i](device, 100, large, 100, kind), "the destination is 100 bytes");
        assert_invalid(copies[i](device, SIZE, pinned + 1, SIZE, kind), "at offset 1");
        assert_invalid(copies[i](device, SIZE_MAX, pinned, SIZE_MAX, kind), "allocation of 8");
        assert_invalid(copies[i](device, 1, pinned, 1, (aclrtMemcpyKind)8), "ACL_MEMCPY_");
        assert_invalid(copies[i](device, 1, edge_of_memory(), 1, kind), "faulted");
        assert_invalid(copies[i](edge_of_memory(), 1, device, 1, kind), "faulted");
    }
    assert_invalid(copy_async(device, edge_of_memory(), ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE),
                   "faulted");
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(device[0], 0);
}

Test(copy, with_pinned_memory_it_is_queued_and_reads_its_source_late)
{
    char *second = new_device_memory(SIZE);
    char *third = new_device_memory(SIZE);
    char *result = new_pinned_memory(SIZE);
    hold(NULL, &gate);
    assert_ok(copy_async(device, pinned, ACL_MEMCPY_HOST_TO_DEVICE));
    assert_ok(copy_async(second, device, ACL_MEMCPY_DEVICE_TO_DEVICE));
    assert_ok(copy_async(third, second, ACL_MEMCPY_DEFAULT));
    assert_ok(copy_async(result, third, ACL_MEMCPY_DEVICE_TO_HOST));

    memcpy(pinned, "late", sizeof "late");
    gate.open = 1;
    assert_ok(aclrtSynchronizeStream(NULL));
    cr_assert_str_eq(result, "late");
}

Test(copy, to_pageable_memory_it_is_done_in_order_on_return)
{
    memcpy(pinned, "first", sizeof "first");
    hold(NULL, &gate);
    assert_ok(copy_async(device, pinned, ACL_MEMCPY_HOST_TO_DEVICE));
    open_when_blocked(&gate);
    assert_ok(copy_async(pageable, device, ACL_MEMCPY_DEVICE_TO_HOST));
    cr_assert_str_eq(pageable, "first");
}

Test(copy, from_pageable_memory_it_is_done_in_order_on_return)
{
    hold(NULL, &gate);
    open_when_blocked(&gate);
    assert_ok(copy_async(device, "written", ACL_MEMCPY_HOST_TO_DEVICE));
    assert_equal(gate.passed, 1);
    cr_assert_str_eq(device, "written");
}

Test(copy, a_staged_source_may_change_on_return)
{
    memcpy(pageable, "staged", sizeof "staged");
    hold(NULL, &gate);
    assert_ok(copy_async(device, pageable, ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE));
    memset(pageable, 0, SIZE);
    assert_equal(device[0], 0);
    gate.open = 1;
    assert_ok(aclrtSynchronizeStream(NULL));
    cr_assert_str_eq(device, "staged");
}

Test(copy, a_stream_refuses_a_kind_that_contradicts_the_addresses)
{
    assert_invalid(copy_async(pinned, device, ACL_MEMCPY_HOST_TO_DEVICE),
                   "says host to device, but the addresses say device to host");
    assert_invalid(copy_async(device, pageable, ACL_MEMCPY_DEVICE_TO_HOST),
                   "says device to host, but the addresses say host to device");
    assert_invalid(copy_async(device, pinned, ACL_MEMCPY_DEVICE_TO_DEVICE),
                   "says device to device");
}

Test(copy, a_stream_cannot_copy_from_host_to_host)
{
    assert_fails(copy_async(pinned, pageable, ACL_MEMCPY_HOST_TO_HOST), 207000, "use aclrtMemcpy");
    assert_fails(copy_async(pinned, pageable, ACL_MEMCPY_DEFAULT), 207000, "use aclrtMemcpy");
}

Test(copy, freed_device_memory_is_refused)
{
    assert_ok(aclrtFree(device));
    assert_invalid(aclrtMemcpy(device, SIZE, pageable, SIZE, ACL_MEMCPY_HOST_TO_DEVICE), "freed");
    assert_invalid(aclrtMemcpy(pageable, SIZE, device, SIZE, ACL_MEMCPY_DEVICE_TO_HOST), "freed");
}
