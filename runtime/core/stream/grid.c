/* grid.c: workers claim blocks from one counter. To get help, a worker puts an "invitation" job in
 * the pool. The worker that takes it puts in the next.
 *
 * Invariant: while an allowed block is unclaimed, a worker or an invitation is on its way to it.
 * Blocks are left out only when the launch is cancelled. That also ends the running blocks, which
 * might be waiting for the others.
 */
#include "core/stream/grid.h"

#include "core/pool/scheduler_lock.h"
#include "core/stream/stream.h"

/* Relaxed, here and in claim(): the counters pair with themselves, and only deal out the blocks. */
static uint32_t count_unclaimed(const struct aicpu_grid *grid)
{
    return atomic_load_explicit(&grid->allowed, memory_order_relaxed) -
           atomic_load_explicit(&grid->claimed, memory_order_relaxed);
}

static bool claim(struct aicpu_grid *grid, uint32_t *index)
{
    *index = atomic_load_explicit(&grid->claimed, memory_order_relaxed);
    while (*index < atomic_load_explicit(&grid->allowed, memory_order_relaxed))
        if (atomic_compare_exchange_weak_explicit(&grid->claimed, index, *index + 1,
                                                  memory_order_relaxed, memory_order_relaxed))
            return true;
    return false;
}

static void invite(struct aicpu_grid *grid)
{
    if (!grid->has_invitation)
        aicpu_pool_push(&grid->job);
    grid->has_invitation = true;
}

static void run_blocks(struct aicpu_stream *stream)
{
    struct aicpu_grid *grid = &stream->grid;
    for (uint32_t index; !aicpu_stream_is_cancelled(stream) && claim(grid, &index);)
        grid->run_block(stream, stream->reader.next, index);
}

/* Returns whether all blocks have now ended. Needs the scheduler's lock. */
static bool leave(struct aicpu_stream *stream)
{
    struct aicpu_grid *grid = &stream->grid;
    grid->workers--;
    if (count_unclaimed(grid) && !aicpu_stream_is_cancelled(stream))
        invite(grid);
    else if (aicpu_pool_withdraw(&grid->job))
        grid->has_invitation = false;
    return !grid->workers && !grid->has_invitation && grid->allowed == grid->blocks;
}

static bool help(struct aicpu_job *job)
{
    struct aicpu_stream *stream = container_of(job, struct aicpu_stream, grid.job);
    struct aicpu_grid *grid = &stream->grid;
    aicpu_scheduler_lock();
    grid->has_invitation = false;
    grid->workers++;
    if (count_unclaimed(grid) > 1)
        invite(grid);
    aicpu_scheduler_unlock();

    run_blocks(stream);

    aicpu_scheduler_lock();
    if (leave(stream))
        aicpu_stream_complete_task(stream);
    aicpu_scheduler_unlock();
    return false;
}

void aicpu_grid_begin(struct aicpu_grid *grid, uint32_t blocks, aicpu_block_function *run_block)
{
    grid->job.run = help;
    grid->run_block = run_block;
    grid->blocks = blocks;
    grid->workers = 1;
    /* Relaxed: the scheduler's lock publishes them to claim(). */
    atomic_store_explicit(&grid->claimed, 0, memory_order_relaxed);
    atomic_store_explicit(&grid->allowed, 0, memory_order_relaxed);
}

void aicpu_grid_allow(struct aicpu_grid *grid, uint32_t count)
{
    if (count == grid->allowed)
        return;
    /* Relaxed: pairs with claim(). A worker that misses it looks again in leave(). */
    atomic_store_explicit(&grid->allowed, count, memory_order_relaxed);
    if (grid->blocks > 1 || !grid->workers)
        invite(grid);
}

enum aicpu_outcome aicpu_grid_work(struct aicpu_stream *stream)
{
    run_blocks(stream);
    aicpu_scheduler_lock();
    const bool has_ended = leave(stream);
    aicpu_scheduler_unlock();
    return has_ended ? AICPU_DONE : AICPU_SUSPENDED;
}

enum aicpu_outcome aicpu_grid_run(struct aicpu_stream *stream, uint32_t blocks,
                                  aicpu_block_function *run_block)
{
    aicpu_scheduler_lock();
    aicpu_grid_begin(&stream->grid, blocks, run_block);
    aicpu_grid_allow(&stream->grid, blocks);
    aicpu_scheduler_unlock();
    return aicpu_grid_work(stream);
}
