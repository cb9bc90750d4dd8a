/* Atomic stores to global memory. */
#include <math.h>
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

KernelTest(transfer, the_type_and_the_configuration_are_views_of_one_mode)
{
    uint16_t type;
    uint16_t operation;
    aicpu_abi_core_set_atomic_type(I16);
    expect_elements(store_5_on(GM, I16), 9);
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_MIN, I16);
    aicpu_abi_core_set_atomic_type(F32);
    expect_elements(store_5_on(GM, F32), 4, 5, 5);
    const enum aicore_dtype by_number[] = { AICORE_DTYPE_OTHER, F32, F16, I16, I32, I8, BF16 };
    for (int i = 6; i >= 0; i--) {
        aicpu_abi_core_set_atomic_config(i, 0);
        expect_elements(store_5_on(GM, i ? by_number[i] : I32), i ? 9 : 5);
        aicpu_abi_core_get_atomic_config(&type, &operation);
        expect(type == i && operation == 0);
    }
}

/* From the vendor's table: two halves, and then their sum, maximum and minimum. */
static const float edges[][5] = {
    { 65504, 65504, INFINITY, 65504, 65504 },
    { -65504, 65504, 0, 65504, -65504 },
    { -65504, -INFINITY, -INFINITY, -65504, -INFINITY },
    { INFINITY, -INFINITY, NAN, INFINITY, -INFINITY },
    { 65504, NAN, NAN, NAN, NAN },
    { 0, -0.0F, 0, 0, -0.0F },
    { -0.0F, -0.0F, -0.0F, -0.0F, -0.0F },
};

static void expect_edges(bool saturates)
{
    for (size_t i = 0; i < 6 * COUNT_OF(edges); i++) {
        const float *row = edges[i / 6];
        const struct tensor to = filled(GM, F16, 16, row[i % 2]);
        aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD + i / 2 % 3, F16);
        data_copy(to, filled(UB, F16, 16, row[!(i % 2)]), 16);
        float wanted = row[2 + i / 2 % 3];
        if (saturates && !isfinite(wanted))
            wanted = isnan(wanted) ? 0 : copysignf(65504, wanted);
        expect_equal(get(to, 15), wanted);
        expect(isnan(wanted) || !signbit(wanted) == !(get_bits(to, 15) >> 15));
    }
}

KernelTest(transfer, edge_values)
{
    expect_edges(false);
    aicpu_abi_core_set_control(48, 48, 0);
    expect_edges(true);
}

KernelTest(transfer, a_long_store_combines_each_element_once)
{
    const struct tensor to = slice(counting(GM, I32, 3003, 0), 3);
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, I32);
    data_copy(to, counting(UB, I32, 3000, 0), 3000);
    for (size_t i = 0; i < 3000; i++)
        expect_equal(get(to, i), 2 * i + 3);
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
                   add_one((struct tensor){ { (uintptr_t)read_only, 64, GM }, I32, 16 }));
    const struct tensor sums = reserve(GM, I32, 16);
    add_one(sums);
    expect_elements(sums, 1);
}
