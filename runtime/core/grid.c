#include "core/grid.h"

#include "core/sleep.h"
#include "core/stream.h"

/* Needs the scheduler's lock. */
static void invite(struct aicpu_grid *grid)
{
    grid->holders++;
    aicpu_pool_push(&grid->job);
}

static void run_blocks(struct aicpu_stream *stream)
{
    struct aicpu_grid *grid = &stream->grid;
    const uint64_t task_number = aicpu_progress_retired(&stream->progress) + 1;
    /* Relaxed: pairs with itself on other workers, and only deals out the blocks. */
    for (uint32_t index; (index = atomic_fetch_add_explicit(&grid->claimed, 1,
                                                            memory_order_relaxed)) < grid->blocks &&
                         !aicpu_stream_discards(stream, task_number);)
        grid->run_block(stream, stream->reader.next, index);
}

/* Returns whether all blocks have now ended. Needs the scheduler's lock. */
static bool leave(struct aicpu_grid *grid)
{
    grid->holders -= aicpu_pool_withdraw(&grid->job) ? 2 : 1;
    return grid->holders == 0;
}

/* The worker takes over the invitation's hold. */
static bool help(struct aicpu_job *job)
{
    struct aicpu_stream *stream = container_of(job, struct aicpu_stream, grid.job);
    struct aicpu_grid *grid = &stream->grid;
    aicpu_scheduler_lock();
    /* Relaxed: a hint from run_blocks(). One invitation too many does no harm. */
    if (atomic_load_explicit(&grid->claimed, memory_order_relaxed) + 1 < grid->blocks)
        invite(grid);
    aicpu_scheduler_unlock();

    run_blocks(stream);

    aicpu_scheduler_lock();
    if (leave(grid))
        aicpu_stream_resume(stream);
    aicpu_scheduler_unlock();
    return false;
}

enum aicpu_outcome aicpu_grid_run(struct aicpu_stream *stream, uint32_t blocks,
                                  aicpu_block_function *run_block)
{
    struct aicpu_grid *grid = &stream->grid;
    grid->job.run = help;
    grid->run_block = run_block;
    grid->blocks = blocks;
    /* Relaxed: the scheduler's lock publishes it to run_blocks(). */
    atomic_store_explicit(&grid->claimed, 0, memory_order_relaxed);
    aicpu_scheduler_lock();
    grid->holders = 1;
    if (blocks > 1)
        invite(grid);
    aicpu_scheduler_unlock();

    run_blocks(stream);

    aicpu_scheduler_lock();
    const bool has_ended = leave(grid);
    aicpu_scheduler_unlock();
    return has_ended ? AICPU_DONE : AICPU_SUSPENDED;
}
