/* CheckLocalMemoryIA. */
#include "runtime/aicore/fixture/calls.h"

#define WATCHED "touches the part of UB from 64 to 128, which CheckLocalMemoryIA watches"

/* Watches the data blocks 2 and 3. */
static void watch(uint32_t number, uint32_t accesses)
{
    aicpu_abi_core_watch(number, &(struct aicore_watch){ 1, 3, accesses });
}

static void touch(struct tensor local, uint32_t access)
{
    const struct tensor other = reserve(UB, F32, 8);
    if (access <= AICORE_WATCH_SCALAR_WRITE)
        aicpu_abi_core_element("Scalar", &local.view, 7, 4, access == AICORE_WATCH_SCALAR_WRITE);
    else if (access == AICORE_WATCH_VECTOR_READ)
        vector_call(AICORE_OP_ADD, other, other, local, 8);
    else if (access == AICORE_WATCH_VECTOR_WRITE)
        vector_call(AICORE_OP_ADD, local, other, other, 8);
    else if (access == AICORE_WATCH_COPY_READ)
        data_copy(reserve(GM, F32, 8), local, 8);
    else
        data_copy(local, reserve(GM, F32, 8), 8);
}

KernelTest(watch, only_the_chosen_access_to_the_range_fails)
{
    const struct tensor local = filled(UB, F32, 40, 0);
    for (uint32_t access = 1; access <= AICORE_WATCH_COPY_WRITE; access *= 2) {
        watch(3, access);
        touch(slice(local, 8), access);
        expect_failure(WATCHED, touch(slice(local, 16), access));
        expect_failure(WATCHED, touch(slice(local, 24), access));
        touch(slice(local, 32), access);
        watch(3, 63 & ~access);
        touch(slice(local, 16), access);
    }
    expect_failure("enableBit is 4", watch(4, 0));
}
