#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "core/stream/queue.h"

static const struct aicpu_task_type numbered = { 0 };

struct queue {
    struct aicpu_queue_writer writer;
    struct aicpu_queue_reader reader;
    uint64_t published;
    uint64_t retired;
};

static void push(struct queue *queue, size_t size)
{
    const size_t cells = aicpu_queue_cells(size);
    if (!aicpu_queue_fits(&queue->writer, cells))
        cr_assert(aicpu_queue_extend(&queue->writer, &queue->reader, cells, queue->published,
                                     queue->retired));
    memcpy(aicpu_task_operands(queue->writer.next), &size, sizeof size);
    aicpu_queue_prepare(&queue->writer, cells);
    memset(aicpu_task_payload(queue->writer.next), (unsigned char)++queue->published, size);
    queue->writer.next->cells = (uint32_t)cells;
    aicpu_queue_publish(&queue->writer, &numbered);
}

static bool pop_is_intact(struct queue *queue)
{
    if (aicpu_queue_peek(&queue->reader) != &numbered)
        return false;
    size_t size;
    memcpy(&size, aicpu_task_operands(queue->reader.next), sizeof size);
    const unsigned char *payload = aicpu_task_payload(queue->reader.next);
    bool is_intact = (uintptr_t)payload % 64 == 0;
    queue->retired++;
    for (size_t i = 0; i < size; i++)
        is_intact &= payload[i] == (unsigned char)queue->retired;
    aicpu_queue_pop(&queue->reader);
    return is_intact;
}

Test(queue, tasks_of_any_size_come_out_whole_and_in_order)
{
    struct queue queue = { 0 };
    unsigned seed = 1;
    for (int step = 0; step < 20000; step++) {
        const size_t limit = rand_r(&seed) % 50 ? 300 : 3 * AICPU_CHUNK_SIZE;
        if (queue.retired == queue.published || rand_r(&seed) % 2)
            push(&queue, (size_t)rand_r(&seed) % limit);
        else if (!pop_is_intact(&queue))
            cr_assert_fail("task %ju is damaged", (uintmax_t)queue.retired);
    }
    while (queue.retired < queue.published)
        cr_assert(pop_is_intact(&queue));
    cr_assert_null(aicpu_queue_peek(&queue.reader));
    aicpu_queue_release(&queue.writer);
}

Test(queue, chunks_that_were_read_are_reused)
{
    struct queue queue = { 0 };
    bool is_intact = true;
    for (int i = 0; i < 100000; i++) {
        push(&queue, 64);
        is_intact &= pop_is_intact(&queue);
    }
    cr_assert(is_intact);
    cr_assert_leq(queue.writer.bytes, 2 * AICPU_CHUNK_SIZE);
    aicpu_queue_release(&queue.writer);
}

Test(queue, a_large_chunk_is_given_back_once_small_tasks_follow)
{
    struct queue queue = { 0 };
    push(&queue, 8 << 20);
    bool is_intact = pop_is_intact(&queue);
    for (int i = 0; i < 2000; i++) {
        push(&queue, 64);
        is_intact &= pop_is_intact(&queue);
    }
    cr_assert(is_intact);
    cr_assert_leq(queue.writer.bytes, 2 * AICPU_CHUNK_SIZE);
    aicpu_queue_release(&queue.writer);
}
