#include "check/detect/gc.h"

#include "check/detect/poll.h"
#include "check/shadow/allocation.h"
#include "check/shadow/dcache_lines.h"
#include "check/shadow/loop_cells.h"

/* A collection is not worth its time until there are this many histories and epochs. */
#define MIN_GARBAGE 20000

/* Other threads keep running on the fast path meanwhile. That is safe, because they can only store
 * numbers from their transition caches, and all of those are marked. */
void check_collect_garbage(void)
{
    static size_t survivors;
    if (check_history_count + check_epoch_count <
        2 * survivors + MIN_GARBAGE + 8 * check_filled_pages)
        return;
    check_allocations_mark();
    check_loop_cells_mark();
    for (const struct check_thread *thread = check_threads; thread; thread = thread->next) {
        if (thread->cache)
            check_dcache_mark(thread->cache);
        check_polls_mark(thread);
        for (size_t i = 0; i < 1 << CHECK_TRANSITION_BITS; i++) {
            check_history_mark(thread->transition_cache[i].before);
            check_history_mark(thread->transition_cache[i].after);
        }
    }
    check_histories_sweep();
    check_epochs_sweep();
    survivors = check_history_count + check_epoch_count;
}
