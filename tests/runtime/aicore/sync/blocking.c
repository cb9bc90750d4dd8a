/* Cores that wait for each other, with fewer workers than cores. */
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runtime/aicore/fixture/calls.h"

/* Each core waits for the next one, so none can end until all 40 are running. */
static void expect_chain(bool (*is_set)(struct tensor flag))
{
    const struct tensor own = slice(reserve(GM, U32, (size_t)16 * 40), (size_t)16 * core_index());
    while (core_index() < 39 && !is_set(slice(own, 16)))
        continue;
    const uint32_t count = core_index() < 39 ? read_uncached(data_of(slice(own, 16).view)) + 1 : 1;
    write_uncached(data_of(own.view), count);
    expect_equal(count, 40 - core_index());
}

static bool read_past_the_cache(struct tensor flag)
{
    return read_uncached(data_of(flag.view));
}

static bool clean_and_read(struct tensor flag)
{
    aicpu_abi_core_clean(data_of(flag.view), false);
    return *(volatile char *)data_of(flag.view);
}

static bool copy_and_read(struct tensor flag)
{
    release_tensors();
    const struct tensor local = reserve(UB, U32, 8);
    data_copy(local, flag, 8);
    return get(local, 0) != 0;
}

KernelTest(blocking, polling_past_the_cache_lets_other_cores_run, .blocks = 40)
{
    expect_chain(read_past_the_cache);
}

KernelTest(blocking, polling_with_a_clean_lets_other_cores_run, .blocks = 40)
{
    expect_chain(clean_and_read);
}

KernelTest(blocking, polling_by_dma_lets_other_cores_run, .blocks = 40)
{
    expect_chain(copy_and_read);
}

static void meet(void)
{
    aicpu_abi_core_sync_all(true);
}

static rlim_t mapped_bytes(void)
{
    char text[64] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    cr_assert(file && fgets(text, sizeof text, file));
    fclose(file);
    return strtoull(text, NULL, 10) * (rlim_t)getpagesize();
}

HostTest(blocking, a_thread_that_cannot_be_made_fails_the_task)
{
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("ASan ends the process when it cannot map memory");
#endif
    run_kernel((struct kernel){ meet, .blocks = 2 });
    struct rlimit before;
    getrlimit(RLIMIT_AS, &before);
    setrlimit(RLIMIT_AS, &(struct rlimit){ mapped_bytes() + 400 * MIB, before.rlim_max });
    assert_kernel_fails((struct kernel){ meet, .blocks = 40 }, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION,
                        "no thread can be started");
    setrlimit(RLIMIT_AS, &before);
    run_kernel((struct kernel){ meet, .blocks = 40 });
}
