/* admission.h: shares a device's AI Cores among the launches of all its streams, as the chip does.
 *
 * A core that waits at a barrier holds a thread. So a run starts only when the device has a free
 * core of its kind, and that bounds the threads. A launch that waits for cores holds none.
 */
#ifndef AICPU_CORE_STREAM_ADMISSION_H
#define AICPU_CORE_STREAM_ADMISSION_H

#include "core/stream/engine.h"
#include "core/stream/grid.h"

/* What the running launch of one stream has got. Under the scheduler's lock. */
struct aicpu_admission {
    struct aicpu_core_demand demand;
    int64_t still_since; /* when the timer saw that no run had ended, or 0 */
    struct aicpu_core_share {
        struct aicpu_link link; /* linked while it waits for a free core */
        struct aicpu_stream *stream;
        uint32_t admitted;
        uint32_t ended;
    } shares[AICPU_CORE_KINDS];
};

uint32_t aicpu_cores_on_chip(enum aicpu_core_kind kind);

/* Like aicpu_grid_run(). `run_block` must end with aicpu_admission_end_run(), and the task with
 * aicpu_admission_end_launch(). */
enum aicpu_outcome aicpu_admission_run(struct aicpu_stream *stream, struct aicpu_core_demand demand,
                                       aicpu_block_function *run_block);
void aicpu_admission_end_run(struct aicpu_stream *stream, uint32_t run);
void aicpu_admission_end_launch(struct aicpu_stream *stream);

/* The rest needs the scheduler's lock. */

/* Lets the stream's launch through if it has been cancelled, so that it can end. */
void aicpu_admission_pass_if_cancelled(struct aicpu_stream *stream);

/* Adds cores where launches wait in vain. Returns when to call it again. */
int64_t aicpu_admission_tick(int64_t now);

#endif
