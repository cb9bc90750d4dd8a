/* Atomic stores to global memory. */
#include <sys/mman.h>

#include "runtime/aicore/fixture/calls.h"

static struct tensor store_5_on(enum aicore_position position, enum aicore_dtype dtype)
{
    const struct tensor to = counting(position, dtype, 32, 4);
    data_copy(to, filled(UB, dtype, 32, 5), 32);
    return to;
}

KernelTest(transfer, each_atomic_mode_in_each_type)
{
    const enum aicore_dtype dtypes[] = { I8, I16, I32, F16, BF16, F32 };
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, dtypes[i]);
        expect_elements(store_5_on(GM, dtypes[i]), 9, 10, 11);
        aicpu_abi_core_set_atomic(AICORE_ATOMIC_MAX, dtypes[i]);
        expect_elements(store_5_on(GM, dtypes[i]), 5, 5, 6);
        aicpu_abi_core_set_atomic(AICORE_ATOMIC_MIN, dtypes[i]);
        expect_elements(store_5_on(GM, dtypes[i]), 4, 5, 5);
    }
}

KernelTest(transfer, the_mode_is_only_for_global_memory_and_lasts_until_it_is_reset)
{
    expect_elements(store_5_on(GM, I32), 5);
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, I32);
    expect_elements(store_5_on(UB, I32), 5);
    expect_elements(store_5_on(GM, I32), 9);
    aicpu_abi_core_reset_state();
    expect_elements(store_5_on(GM, I32), 5);
}

static void add_one(struct tensor sums)
{
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, I32);
    data_copy(sums, filled(UB, I32, sums.count, 1), sums.count);
}

KernelTest(transfer, no_addition_of_concurrent_cores_is_lost, .blocks = 8)
{
    const struct tensor sums = reserve(GM, I32, 512);
    for (int i = 0; i < 50; i++)
        add_one(sums);
    aicpu_abi_core_sync_all(true);
    expect_same(sums, filled(UB, I32, sums.count, 8 * 50));
}

KernelTest(transfer, an_atomic_store_that_faults_leaves_no_lock_held)
{
    char *read_only = mmap(NULL, 64, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    expect_failure("segmentation fault",
                   add_one((struct tensor){ { read_only, 64, GM }, I32, 16 }));
    const struct tensor sums = reserve(GM, I32, 16);
    add_one(sums);
    expect_elements(sums, 1);
}
