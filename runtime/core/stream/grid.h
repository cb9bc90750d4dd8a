/* grid.h: runs the blocks of one launch in parallel, on the workers that are free. */
#ifndef AICPU_CORE_STREAM_GRID_H
#define AICPU_CORE_STREAM_GRID_H

#include "core/pool/pool.h"
#include "core/stream/task.h"

typedef void aicpu_block_function(struct aicpu_stream *stream, struct aicpu_task *task,
                                  uint32_t index);

struct aicpu_grid {
    struct aicpu_job job; /* invites one more worker */
    aicpu_block_function *run_block;
    uint32_t blocks;
    _Atomic uint32_t allowed; /* blocks before this one may start */
    _Atomic uint32_t claimed;

    /* Under the scheduler's lock. */
    unsigned workers;
    bool has_invitation;
};

/* Calls run_block `blocks` times for the stream's first task. The stream goes on once all have
 * returned. */
enum aicpu_outcome aicpu_grid_run(struct aicpu_stream *stream, uint32_t blocks,
                                  aicpu_block_function *run_block);

/* The same in steps, for blocks that may not all start at once. The first two need the scheduler's
 * lock. Any thread may allow more later, and the stream waits until all are allowed. */
void aicpu_grid_begin(struct aicpu_grid *grid, uint32_t blocks, aicpu_block_function *run_block);
void aicpu_grid_allow(struct aicpu_grid *grid, uint32_t count);
enum aicpu_outcome aicpu_grid_work(struct aicpu_stream *stream);

#endif
