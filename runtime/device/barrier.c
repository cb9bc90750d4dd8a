/* barrier.c: DataStoreBarrier. */
#include <aicpu/abi.h>
#include <stdatomic.h>

void aicpu_abi_store_barrier(void)
{
    /* Pairs with whatever fence or acquire the user's reader has. */
    atomic_thread_fence(memory_order_seq_cst);
}
