/* Launches with a buffer: the copy, the blocks, and the thread that runs them. */
#include <pthread.h>

#include "runtime/fixtures.h"

TestSuite(launch, .init = start_on_device);

static uint8_t pattern(size_t size, size_t offset)
{
    return (uint8_t)(size + offset + offset / 251);
}

/* Set by the host, and read in launch order by check_copy. */
static const size_t *expected_size;

static uint32_t check_copy(void *args)
{
    const uint8_t *bytes = args;
    const size_t size = *expected_size++;
    if (!args || (uintptr_t)args % 64 != 0)
        return 1;
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != pattern(size, i))
            return 2;
    return 0;
}

/* No kernel runs until every source, each at an odd address, has been wiped and freed. */
static void expect_copies(const size_t *sizes, size_t count)
{
    static struct gate gate;
    expected_size = sizes;
    hold(NULL, &gate);
    for (size_t i = 0; i < count; i++) {
        uint8_t *source = malloc(sizes[i] + 1);
        for (size_t offset = 0; offset < sizes[i]; offset++)
            source[1 + offset] = pattern(sizes[i], offset);
        assert_ok(aicpu_launch(check_copy, 1, NULL, source + 1, sizes[i]));
        explicit_bzero(source, sizes[i] + 1);
        free(source);
    }
    gate.open = 1;
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(expected_size - sizes, count);
}

Test(launch, every_small_size_is_copied_and_aligned)
{
    size_t sizes[1000];
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        sizes[i] = i;
    expect_copies(sizes, COUNT_OF(sizes));
}

Test(launch, sizes_around_each_power_of_two_are_copied_and_aligned)
{
    const int distances[] = { -129, -128, -65, -64, -1, 0, 1 };
    size_t sizes[9 * COUNT_OF(distances)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        sizes[i] = (size_t)(1024 << i / COUNT_OF(distances)) + distances[i % COUNT_OF(distances)];
    expect_copies(sizes, COUNT_OF(sizes));
}

Test(launch, the_largest_size_is_64_mib)
{
    const size_t sizes[] = { 8, 64 * MIB, 8 };
    assert_invalid(aicpu_launch(check_copy, 1, NULL, sizes, 64 * MIB + 1), "at most 64 MiB");
    assert_invalid(aicpu_launch(check_copy, 1, NULL, sizes, SIZE_MAX), "at most 64 MiB");
    expect_copies(sizes, COUNT_OF(sizes));
}

static uint32_t want_null(void *args)
{
    return args != NULL;
}

Test(launch, null_with_no_size_passes_null)
{
    assert_ok(aicpu_launch(want_null, 1, NULL, NULL, 0));
    assert_ok(aclrtSynchronizeStream(NULL));
}

Test(launch, bad_arguments_are_refused_and_queue_nothing)
{
    assert_invalid(aicpu_launch(NULL, 1, NULL, NULL, 0), "the kernel is NULL");
    assert_invalid(aicpu_launch(want_null, 1, NULL, NULL, 8), "their size is 8");
    assert_invalid(aicpu_launch(want_null, 1, NULL, edge_of_memory() - 8, 9), "cannot all be read");
    assert_invalid(aicpu_launch_at(NULL, "f.c", 1, want_null, 1, NULL, NULL, 0), "`name`");
    assert_invalid(aicpu_launch_at("k", NULL, 1, want_null, 1, NULL, NULL, 0), "`file`");
    assert_ok(launch_result(NULL, 0));
    assert_ok(aclrtSynchronizeStream(NULL));
}

Test(launch, the_kernel_runs_once_for_each_block)
{
    const int counts[] = { 1, 2, 3, 4, 5, 63, 64, 65, 1000, 65535 };
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        atomic_int runs = 0;
        assert_ok(launch_count(NULL, counts[i], &runs));
        assert_ok(aclrtSynchronizeStream(NULL));
        assert_equal(runs, counts[i]);
    }
}

Test(launch, a_block_count_out_of_range_is_refused)
{
    static atomic_int runs;
    const int64_t counts[] = { 0, -1, 65536, (INT64_C(1) << 32) + 1, INT64_MIN };
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_invalid(launch_count(NULL, counts[i], &runs), "from 1 to 65535");
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(runs, 0);
}

struct tickets {
    atomic_int left;
    atomic_int *sold_out;
};

static uint32_t take_ticket(void *args)
{
    struct tickets *tickets = args;
    if (--tickets->left == 0)
        ++*tickets->sold_out;
    return 0;
}

Test(launch, blocks_share_one_copy)
{
    static atomic_int sold_out;
    struct tickets tickets = { 500, &sold_out };
    assert_ok(aicpu_launch(take_ticket, 500, NULL, &tickets, sizeof tickets));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(sold_out, 1);
    assert_equal(tickets.left, 500);
}

static struct gate block_gate;

static uint32_t want_three_passed(void *args)
{
    (void)args;
    return block_gate.passed != 3;
}

Test(launch, blocks_may_run_at_once_and_the_stream_waits_for_all)
{
    queue_gate(NULL, 3, &block_gate);
    assert_ok(aicpu_launch(want_three_passed, 1, NULL, NULL, 0));
    await_at_least(&block_gate.arrived, 3);
    open_when_blocked(&block_gate);
    assert_ok(aclrtSynchronizeStream(NULL));
}

static uint32_t want_another_thread(void *args)
{
    return pthread_equal(*(pthread_t *)args, pthread_self()) != 0;
}

Test(launch, a_kernel_never_runs_on_the_host_thread)
{
    const pthread_t host = pthread_self();
    for (int i = 0; i < 1000; i++) {
        assert_ok(aicpu_launch(want_another_thread, 1 + i % 8, NULL, &host, sizeof host));
        assert_ok(i % 2 ? aclrtSynchronizeStream(NULL) : aclrtSynchronizeDevice());
    }
}

Test(launch, a_kernel_starts_with_no_synchronize)
{
    static atomic_int runs;
    for (int i = 1; i <= 100; i++) {
        assert_ok(launch_count(NULL, 1, &runs));
        await_at_least(&runs, i);
    }
    assert_equal(runs, 100);
}

static uint32_t use_seven_mib_of_stack(void *args)
{
    (void)args;
    volatile char frame[7 * MIB];
    for (size_t i = 0; i < sizeof frame; i += 1024)
        frame[i] = 0;
    return (uint32_t)frame[0];
}

Test(launch, a_kernel_has_a_large_stack)
{
    assert_ok(aicpu_launch(use_seven_mib_of_stack, 1, NULL, NULL, 0));
    assert_ok(aclrtSynchronizeStream(NULL));
}

static uint32_t call_the_host_interface(void *args)
{
    aclError *results = *(void **)args;
    void *memory = NULL;
    results[0] = aclrtSetDevice(0);
    results[1] = aclrtMalloc(&memory, 8, ACL_MEM_MALLOC_HUGE_FIRST);
    results[2] = aclrtSynchronizeDevice();
    results[3] = launch_result(NULL, 0);
    results[4] = aclFinalize();
    return 0;
}

Test(launch, a_kernel_cannot_call_the_host_interface)
{
    aclError results[5] = { 0 };
    void *address = results;
    assert_ok(aicpu_launch(call_the_host_interface, 1, NULL, &address, sizeof address));
    assert_ok(aclrtSynchronizeStream(NULL));
    for (size_t i = 0; i < COUNT_OF(results); i++)
        assert_equal(results[i], 207000);
}

Test(launch, small_unreadable_arguments_are_refused)
{
    assert_invalid(aicpu_launch((uint32_t(*)(void *))abort, 1, NULL, edge_of_memory(), 4),
                   "cannot all be read");
}
