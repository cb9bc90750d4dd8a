/* TQue and TBuf. */
#include "runtime/aicore/memory/queues.h"

static const struct aicore_route inward = { GM, VECIN };

static struct aicore_queue new_queue(int32_t depth, uint32_t buffers, uint32_t size)
{
    return queue_from(NULL, VECIN, depth, buffers, size);
}

/* Allocates a tensor, frees it, and returns its address. */
static uint64_t use_once(struct aicore_queue *queue)
{
    const struct aicore_tensor_view tensor = aicpu_abi_core_alloc_tensor(queue);
    aicpu_abi_core_free_tensor(queue, &tensor);
    return tensor.address;
}

KernelTest(queue, tensors_leave_in_the_order_in_which_they_came)
{
    struct aicore_queue queue = new_queue(2, 2, 33);
    /* Enough rounds for the ring of queued buffers to wrap around. */
    for (int round = 0; round < 100; round++) {
        const struct aicore_tensor_view a = aicpu_abi_core_alloc_tensor(&queue);
        const struct aicore_tensor_view b = aicpu_abi_core_alloc_tensor(&queue);
        expect(a.address == 0 && b.address == 64 && b.bytes_left == 64);
        expect(aicpu_abi_core_enqueue(&queue, &b, inward) &&
               aicpu_abi_core_enqueue(&queue, &a, inward));
        expect(aicpu_abi_core_dequeue(&queue, inward).address == b.address);
        expect(aicpu_abi_core_dequeue(&queue, inward).address == a.address);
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
    expect(aicpu_abi_core_enqueue(&queue, &a, inward) &&
           !aicpu_abi_core_enqueue(&queue, &b, inward));
    aicpu_abi_core_dequeue(&queue, inward);
    expect_failure("DeQue: the queue is empty", aicpu_abi_core_dequeue(&queue, inward));
}

KernelTest(queue, only_a_tensor_that_the_kernel_holds_can_be_queued_or_freed)
{
    struct aicore_queue queue = new_queue(2, 1, 32);
    struct aicore_queue other = new_queue(1, 1, 32);
    const struct aicore_tensor_view tensor = aicpu_abi_core_alloc_tensor(&queue);
    expect_failure("EnQue: the tensor is not from this queue",
                   aicpu_abi_core_enqueue(&other, &tensor, inward));
    aicpu_abi_core_enqueue(&queue, &tensor, inward);
    expect_failure("EnQue: the tensor is still queued",
                   aicpu_abi_core_enqueue(&queue, &tensor, inward));
    expect_failure("FreeTensor: the tensor is still queued",
                   aicpu_abi_core_free_tensor(&queue, &tensor));
    aicpu_abi_core_dequeue(&queue, inward);
    aicpu_abi_core_free_tensor(&queue, &tensor);
    expect_failure("FreeTensor: the tensor has been freed",
                   aicpu_abi_core_free_tensor(&queue, &tensor));
    expect_failure("EnQue: the tensor has been freed",
                   aicpu_abi_core_enqueue(&queue, &tensor, inward));
}

KernelTest(queue, it_needs_init_buffer)
{
    struct aicore_queue queue = { inward, 1 };
    expect_failure("AllocTensor: it has no buffer; call InitBuffer first",
                   aicpu_abi_core_alloc_tensor(&queue));
    expect_failure("DeQue: it has no buffer", aicpu_abi_core_dequeue(&queue, inward));
    expect_failure("TBuf::Get: it has no buffer", aicpu_abi_core_buffer_part(&queue, 0, 0));
}

KernelTest(queue, a_part_of_a_tbuf_reaches_to_the_end_of_it)
{
    const struct aicore_queue buffer = new_queue(AICORE_TBUF, 1, 128);
    const struct aicore_tensor_view part = aicpu_abi_core_buffer_part(&buffer, 32, 8);
    expect(part.address == 32 && part.bytes_left == 96);
    expect_failure("the offset 8 is misaligned", aicpu_abi_core_buffer_part(&buffer, 8, 8));
    expect_failure("97 bytes at offset 32 are out of range: the buffer has 128",
                   aicpu_abi_core_buffer_part(&buffer, 32, 97));
}

KernelTest(queue, its_buffers_take_turns_and_a_busy_one_is_skipped)
{
    struct aicore_queue queue = new_queue(1, 3, 32);
    for (unsigned i = 0; i < 7; i++)
        expect_equal(use_once(&queue), i % 3 * 32);
    expect_equal(aicpu_abi_core_alloc_tensor(&queue).address, 32);
    for (unsigned i = 0; i < 4; i++)
        expect_equal(use_once(&queue), i % 2 ? 0 : 64);
}

KernelTest(queue, a_tensor_knows_its_allocation_and_a_buffer_its_route)
{
    struct aicore_queue queue = new_queue(1, 1, 32);
    use_once(&queue);
    const struct aicore_tensor_view tensor = aicpu_abi_core_alloc_tensor(&queue);
    aicpu_abi_core_enqueue(&queue, &tensor, (struct aicore_route){ VECOUT, GM });
    expect(queue.buffers[0].route.source == VECOUT && queue.buffers[0].route.target == GM);
    expect(tensor.allocation == 2 && aicpu_abi_core_dequeue(&queue, inward).allocation == 2);
}

KernelTest(queue, its_route_says_where_its_buffers_are)
{
    static const uint8_t rows[][3] = {
        { GM, VECIN, VECIN }, { VECOUT, GM, VECOUT }, { VECIN, VECOUT, VECOUT },
        { L1, L0A, L0A },     { VECOUT, L1, L1 },     { L0C, AICORE_POSITION_CO2, L0C },
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct aicore_queue queue = { { rows[i][0], rows[i][1] }, 1 };
        aicpu_abi_core_init_buffer(NULL, &queue, 1, 32);
        expect_equal(aicpu_abi_core_alloc_tensor(&queue).position, rows[i][2]);
    }
}

KernelTest(queue, with_depth_0_the_kernel_chooses_the_order)
{
    struct aicore_queue queue = new_queue(0, 2, 32);
    const struct aicore_tensor_view a = aicpu_abi_core_alloc_tensor(&queue);
    const struct aicore_tensor_view b = aicpu_abi_core_alloc_tensor(&queue);
    expect_failure("DeQue: the tensor is not queued", aicpu_abi_core_dequeue_in_place(&queue, &a));
    expect(aicpu_abi_core_enqueue(&queue, &a, inward) &&
           aicpu_abi_core_enqueue(&queue, &b, inward));
    aicpu_abi_core_dequeue_in_place(&queue, &b);
    aicpu_abi_core_free_tensor(&queue, &b);
    expect_failure("the tensor is still queued", aicpu_abi_core_free_tensor(&queue, &a));
}

static void allocate_all(unsigned count)
{
    struct aicore_queue queue = new_queue(1, count, 32);
    while (count--)
        aicpu_abi_core_alloc_tensor(&queue);
}

static void use_all(unsigned count, bool frees_events)
{
    struct aicore_queue queue = new_queue(1, count, 32);
    for (unsigned i = 0; i < 2 * count; i++)
        use_once(&queue);
    if (frees_events)
        aicpu_abi_core_free_events(&queue);
}

KernelTest(queue, the_queues_of_a_position_share_8_event_ids)
{
    new_queue(1, 10, 32);
    use_all(8, true);
    use_all(8, false);
    expect_warning("have used more than 8 buffers", use_all(1, false));
    aicpu_abi_core_pipe_reset();
    allocate_all(8);
    expect_warning("more than 8 tensors of one position are allocated at once", allocate_all(1));
}

KernelTest(queue, on_dav_1001_they_share_4, .arch = 1001)
{
    allocate_all(4);
    expect_warning("more than 4 tensors", allocate_all(1));
}

KernelTest(queue, on_dav_3510_only_allocated_tensors_count, .arch = 3510)
{
    use_all(50, false);
    expect_warning("more than 8 tensors", allocate_all(9));
}

KernelTest(queue, a_kernel_may_place_the_buffers_itself)
{
    struct aicore_queue queue = { inward, 1 };
    expect_failure("at most 64 buffers", aicpu_abi_core_open_queue("Open", &queue, 65));
    aicpu_abi_core_open_queue("Open", &queue, 2);
    aicpu_abi_core_place_buffer("Place", &queue, 0, 2048, 40);
    expect_failure("buffer 2 is out of range",
                   aicpu_abi_core_place_buffer("Place", &queue, 2, 0, 32));
    expect_failure("is misaligned", aicpu_abi_core_place_buffer("Place", &queue, 1, 8, 32));
    const struct aicore_tensor_view first = aicpu_abi_core_alloc_tensor(&queue);
    expect(first.address == 2048 && first.bytes_left == 64);
    expect_failure("buffer 1 has no memory", aicpu_abi_core_alloc_tensor(&queue));
    aicpu_abi_core_place_buffer("Place", &queue, 1, 2048, 64);
    expect_equal(use_once(&queue), 2048);
    expect_equal(queue.taken, 1);
    queue.depth = AICORE_TBUF;
    expect_failure("a TBuf has one buffer", aicpu_abi_core_open_queue("Open", &queue, 2));
}
