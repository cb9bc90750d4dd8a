/* Copy. The elements here have 4 bytes, so a data block is eight of them. */
#include "runtime/aicore/fixture/calls.h"

KernelTest(copy_lanes, any_mask_and_strides_in_both_modes)
{
    for (int round = 0; round < 60; round++) {
        release_tensors();
        const bool is_counter = round % 2;
        const int lanes = is_counter ? random_between(1, 100) : 64;
        const uint64_t bits[2] = { (uint64_t)random_between(1, 1 << 30) * 0x100010001 };
        const int repeats = random_between(0, 3);
        const int to_block = random_between(1, 2);
        const int from_block = random_between(0, 2);
        const int from_repeat = random_between(0, 9);
        const struct tensor expected = filled(GM, I32, 640, -1);
        for (int repeat = 0; repeat < repeats; repeat++)
            for (int i = 0; i < lanes; i++) {
                const int index = (repeat * from_repeat + i / 8 * from_block) * 8 + i % 8;
                if (is_counter || bits[0] >> i & 1)
                    put(expected, (repeat * 26 + i / 8 * to_block) * 8 + i % 8, index);
            }
        const struct tensor to = filled(UB, I32, 640, -1);
        const struct tensor from = counting(UB, I32, 352, 0);
        aicpu_abi_core_set_mask_mode(is_counter);
        aicpu_abi_core_copy_lanes(&(struct aicore_vector_call){
            "Copy", is_counter ? first_lanes(lanes, repeats) : chosen_lanes(bits, repeats),
            strided(&to, to_block, 26), strided(&from, from_block, from_repeat) });
        expect_same(to, expected);
    }
}
