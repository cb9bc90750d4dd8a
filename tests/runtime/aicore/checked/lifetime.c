/* A tensor that is used after its FreeTensor. */
#include "runtime/aicore/memory/queues.h"

#define COUNT 64

static struct tensor allocate(struct aicore_queue *queue)
{
    return (struct tensor){ aicpu_abi_core_alloc_tensor(queue), F32, COUNT };
}

static struct tensor freed_tensor(struct aicore_queue *queue)
{
    const struct tensor tensor = allocate(queue);
    aicpu_abi_core_free_tensor(queue, &tensor.view);
    return tensor;
}

static void copy(struct tensor to, struct tensor from)
{
    vector_call(AICORE_OP_ABS, to, from, from, 8);
}

KernelTest(lifetime, a_freed_tensor_is_an_error_once_its_buffer_is_taken_again)
{
    struct aicore_queue queue = queue_from(NULL, VECIN, 1, 2, 4 * COUNT);
    struct aicore_queue others = queue_from(NULL, VECOUT, 1, 1, 4 * COUNT);
    const struct tensor other = allocate(&others);
    const struct tensor old = freed_tensor(&queue);
    expect_report("warning: use-after-free: Vector reads the source after its FreeTensor\n",
                  copy(other, slice(old, 8)));
    expect_report("warning: use-after-free: SetValue writes the element",
                  aicpu_abi_core_element("SetValue", &old.view, 1, 4, true));
    freed_tensor(&queue);
    expect_report("warning: use-after-free: Vector writes the destination", copy(old, other));

    const struct tensor again = allocate(&queue);
    expect(again.view.address == old.view.address);
    copy(again, other);
    expect_report("error: use-after-free: Vector writes the destination after its FreeTensor, and "
                  "AllocTensor has handed the buffer out again",
                  copy(slice(old, 8), other));

    aicpu_abi_core_free_tensor(&queue, &again.view);
    expect_report("error: use-after-free: Vector reads", copy(other, old));
    expect_report("warning: use-after-free: Vector writes", copy(old, other));
}

KernelTest(lifetime, a_reset_does_not_free_a_tensor)
{
    struct aicore_queue queue = queue_from(NULL, VECIN, 1, 1, 4 * COUNT);
    const struct tensor kept = allocate(&queue);
    for (uint32_t round = 0; round < 200; round++) {
        aicpu_abi_core_pipe_reset();
        queue = queue_from(NULL, VECIN, 1, 1, 4 * COUNT + 32 * round);
        const struct tensor fresh = allocate(&queue);
        copy(fresh, fresh);
        copy(kept, kept);
        aicpu_abi_core_free_tensor(&queue, &fresh.view);
    }
}
