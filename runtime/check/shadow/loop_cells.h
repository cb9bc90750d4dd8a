/* loop_cells.h: shadow for the memory outside the arena that the ranges of a ParallelFor share: the
 * caller's stack, the heap and statics.
 *
 * That memory is reused all the time, by code that the checker does not follow. So it has cells of
 * its own, which only ranges see, and which are cleared as soon as no loop is running.
 */
#ifndef AICPU_CHECK_SHADOW_LOOP_CELLS_H
#define AICPU_CHECK_SHADOW_LOOP_CELLS_H

#include "check/shadow/shadow.h"

/* Around each loop. Both need the lock. */
void check_loop_cells_open(void);
void check_loop_cells_close(void);

/* In a range: gives a cell to each of these words that has none. Takes the lock itself. */
void check_loop_cells_track(uintptr_t start, size_t size);

/* Relaxed: pairs with the two functions above. A loop's own threads always see it raised. */
extern _Atomic unsigned check_running_loops;

/* For memory that is about to get a new use. It needs no lock. */
void check_loop_cells_forget(uintptr_t start, size_t size);

/* For the garbage collector. Needs the lock. */
void check_loop_cells_mark(void);

#endif
