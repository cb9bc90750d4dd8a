/* TQue and TBuf. */
#include "runtime/aicore/fixture/calls.h"

static struct aicore_queue new_queue(uint32_t depth, uint32_t buffers, uint32_t size)
{
    struct aicore_queue queue = { AICORE_POSITION_VECIN, depth };
    aicpu_abi_core_init_buffer(&queue, buffers, size);
    return queue;
}

KernelTest(queue, tensors_leave_in_the_order_in_which_they_came)
{
    struct aicore_queue queue = new_queue(2, 2, 33);
    /* Enough rounds for the ring of queued buffers to wrap around. */
    for (int round = 0; round < 100; round++) {
        const struct aicore_tensor_view a = aicpu_abi_core_alloc_tensor(&queue);
        const struct aicore_tensor_view b = aicpu_abi_core_alloc_tensor(&queue);
        expect(a.address == 0 && b.address == 64 && b.bytes_left == 64);
        expect(aicpu_abi_core_enqueue(&queue, &b) && aicpu_abi_core_enqueue(&queue, &a));
        expect(aicpu_abi_core_dequeue(&queue).address == b.address);
        expect(aicpu_abi_core_dequeue(&queue).address == a.address);
        aicpu_abi_core_free_tensor(&queue, &a);
        aicpu_abi_core_free_tensor(&queue, &b);
    }
}

KernelTest(queue, it_holds_no_more_than_its_depth)
{
    struct aicore_queue queue = new_queue(1, 2, 32);
    const struct aicore_tensor_view a = aicpu_abi_core_alloc_tensor(&queue);
    const struct aicore_tensor_view b = aicpu_abi_core_alloc_tensor(&queue);
    expect_failure("AllocTensor: the queue is full: all its 2 buffers",
                   aicpu_abi_core_alloc_tensor(&queue));
    expect(aicpu_abi_core_enqueue(&queue, &a) && !aicpu_abi_core_enqueue(&queue, &b));
    aicpu_abi_core_dequeue(&queue);
    expect_failure("DeQue: the queue is empty", aicpu_abi_core_dequeue(&queue));
}

KernelTest(queue, only_a_tensor_that_the_kernel_holds_can_be_queued_or_freed)
{
    struct aicore_queue queue = new_queue(2, 1, 32);
    struct aicore_queue other = new_queue(1, 1, 32);
    const struct aicore_tensor_view tensor = aicpu_abi_core_alloc_tensor(&queue);
    expect_failure("EnQue: the tensor is not from this queue",
                   aicpu_abi_core_enqueue(&other, &tensor));
    aicpu_abi_core_enqueue(&queue, &tensor);
    expect_failure("EnQue: the tensor is still queued", aicpu_abi_core_enqueue(&queue, &tensor));
    expect_failure("FreeTensor: the tensor is still queued",
                   aicpu_abi_core_free_tensor(&queue, &tensor));
    aicpu_abi_core_dequeue(&queue);
    aicpu_abi_core_free_tensor(&queue, &tensor);
    expect_failure("FreeTensor: the tensor has been freed",
                   aicpu_abi_core_free_tensor(&queue, &tensor));
    expect_failure("EnQue: the tensor has been freed", aicpu_abi_core_enqueue(&queue, &tensor));
}

KernelTest(queue, it_needs_init_buffer)
{
    struct aicore_queue queue = { AICORE_POSITION_VECIN, 1 };
    expect_failure("AllocTensor: it has no buffer; call InitBuffer first",
                   aicpu_abi_core_alloc_tensor(&queue));
    expect_failure("DeQue: it has no buffer", aicpu_abi_core_dequeue(&queue));
    expect_failure("TBuf::Get: it has no buffer", aicpu_abi_core_buffer_part(&queue, 0, 0));
}

KernelTest(queue, a_part_of_a_tbuf_reaches_to_the_end_of_it)
{
    const struct aicore_queue buffer = new_queue(0, 1, 128);
    const struct aicore_tensor_view part = aicpu_abi_core_buffer_part(&buffer, 32, 8);
    expect(part.address == 32 && part.bytes_left == 96);
    expect_failure("the offset 8 is misaligned", aicpu_abi_core_buffer_part(&buffer, 8, 8));
    expect_failure("97 bytes at offset 32 are out of range: the buffer has 128",
                   aicpu_abi_core_buffer_part(&buffer, 32, 97));
}
