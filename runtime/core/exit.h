/* exit.h: what the runtime does when the process exits. */
#ifndef AICPU_CORE_EXIT_H
#define AICPU_CORE_EXIT_H

#include <stdbool.h>

/* Call it when the first threads start, and again after loading code that has globals. */
void aicpu_exit_register(void);

/* Makes an exit wait a while for pending work. Fails once a context has existed. */
bool aicpu_exit_wait_for_work(void);

#endif
