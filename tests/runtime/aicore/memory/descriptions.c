/* What describes a tensor: its tag, its shape, and its entry in a list. */
#include "runtime/aicore/fixture/calls.h"

KernelTest(descriptions, the_tensors_of_one_buffer_share_a_tag, .blocks = 8)
{
    const struct tensor a = reserve(UB, U8, 64);
    const struct tensor b = reserve(UB, U8, 64);
    const struct tensor in_l1 = reserve(L1, U8, 64);
    const struct tensor part = slice(a, 32);
    expect_equal(aicpu_abi_core_tag(&a.view), 0);
    aicpu_abi_core_set_tag(&a.view, 5);
    aicpu_abi_core_set_tag(&b.view, 6);
    for (int i = 0; i < 1000; i++)
        aicpu_abi_core_set_tag(&part.view, -i);
    expect(aicpu_abi_core_tag(&a.view) == -999 && aicpu_abi_core_tag(&b.view) == 6);
    expect_equal(aicpu_abi_core_tag(&in_l1.view), 0);
}

KernelTest(descriptions, each_shape_is_kept_once)
{
    const struct aicore_shape *kept[50];
    for (uint32_t i = 0; i < 2 * COUNT_OF(kept); i++) {
        const struct aicore_shape shape = { 2, .shape = { 3, i % COUNT_OF(kept) } };
        const struct aicore_shape *copy = aicpu_abi_core_keep_shape(&shape);
        expect(copy != &shape && memcmp(copy, &shape, sizeof shape) == 0);
        if (i < COUNT_OF(kept))
            kept[i] = copy;
        expect(copy == kept[i % COUNT_OF(kept)]);
    }
    expect_failure("at most 8 dimensions", aicpu_abi_core_keep_shape(&(struct aicore_shape){ 9 }));
}

KernelTest(descriptions, a_list_has_shapes_and_then_addresses)
{
    const uint64_t list[] = { 72, 3, 1, 2, 3, UINT64_C(1) << 32, 0, 1, 7, 0x1000, 0x2000, 0x3000 };
    uint64_t shape[3] = { 0 };
    expect_equal(aicpu_abi_core_list_count(list), 3);
    expect(aicpu_abi_core_list_data(list, 2) == (void *)0x3000);
    expect(aicpu_abi_core_list_shape(list, 0, shape) == 3 && shape[0] == 1 && shape[2] == 3);
    expect(aicpu_abi_core_list_shape(list, 1, shape) == 0);
    expect(aicpu_abi_core_list_shape(list, 2, shape) == 1 && shape[0] == 7);
    aicpu_abi_core_list_check(list, sizeof list, 3);
    expect_failure("has 3 tensors, and not 2",
                   aicpu_abi_core_list_check(list, AICORE_UNCHECKED, 2));
    expect_failure("takes 96 bytes", aicpu_abi_core_list_check(list, 95, AICORE_UNCHECKED));
    expect_failure("index 3 is out of range", aicpu_abi_core_list_shape(list, 3, shape));
    expect_failure("call SetShapeAddr first", aicpu_abi_core_list_shape(list, 0, NULL));
    expect_failure("this is no list of tensors", aicpu_abi_core_list_count(list + 1));
    expect_failure("runs into the addresses",
                   aicpu_abi_core_list_shape((uint64_t[]){ 24, 2, 1, 0x1000 }, 0, shape));
}
