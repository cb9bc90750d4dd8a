/* Fill, of local and of global memory. */
#include "runtime/aicore/fixture/calls.h"

static void fill_local(struct tensor to, uint16_t repeats, uint16_t blocks, uint16_t gap)
{
    aicpu_abi_core_fill_local(&to.view, &(struct aicore_fill_params){ repeats, blocks, gap },
                              &(int16_t){ 0x102 }, sizeof(int16_t));
}

KernelTest(fill, a_block_has_32_bytes_in_l1_and_512_in_l0, .type = CUBE)
{
    const enum aicore_position positions[] = { L1, L0A, L0B };
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        const size_t block = i ? 256 : 16;
        const struct tensor to = filled(positions[i], I16, 8 * block, -1);
        fill_local(to, 0, 8, 0);
        fill_local(to, 8, 0, 0);
        fill_local(to, 2, 2, 1);
        for (size_t at = 0; at < to.count; at++)
            expect_equal(get(to, at), at / block < 5 && at / block != 2 ? 0x102 : -1);
    }
    expect_failure("is in UB, and must be in L1 or L0A or L0B",
                   fill_local(reserve(UB, I16, 256), 1, 1, 0));
    expect_failure("are at most 32767", fill_local(reserve(L1, I16, 16), 1, 1, 32768));
}

KernelTest(fill, older_products_fill_512_bytes_in_each_repeat, .type = CUBE, .arch = 2002)
{
    const struct tensor to = filled(L1, I16, 528, -1);
    fill_local(to, 2, 0, 3);
    expect_elements(slice(to, 255), 0x102, 0x102);
    expect_elements(slice(to, 511), 0x102, -1);
}

KernelTest(fill, global_memory_takes_any_count_and_the_atomic_mode)
{
    const struct tensor to = filled(GM, I16, 1004, -1);
    const struct tensor inner = slice(to, 1);
    aicpu_abi_core_fill_global("Fill", &inner.view, 1001, &(int16_t){ 300 }, 2);
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, I16);
    aicpu_abi_core_fill_global("Fill", &inner.view, 1002, &(int16_t){ 5 }, 2);
    for (size_t i = 0; i < to.count; i++)
        expect_equal(get(to, i), i == 0 || i == 1003 ? -1 : i == 1002 ? 4 : 305);
    expect_failure("Fill: the destination is out of range",
                   aicpu_abi_core_fill_global("Fill", &to.view, GLOBAL_MEMORY_BYTES, "ab", 2));
}
