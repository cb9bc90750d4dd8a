/* process.h: forks, exits, and what the system knows about this process. */
#ifndef AICPU_CORE_PROCESS_H
#define AICPU_CORE_PROCESS_H

#include <stdbool.h>

#define AICPU_EXIT_STATUS 66

/* Written only in a child, before it has a second thread. */
extern bool aicpu_is_forked;

/* Call it when a context is made. A child that is forked earlier may still use the runtime. */
void aicpu_process_claim(void);

/* Call it when threads start. */
void aicpu_process_watch_exit(void);

/* Whether static destructors may have run. */
bool aicpu_process_is_exiting(void);

/* Has an exit wait a while for pending work. Fails once a context has existed. */
bool aicpu_process_finish_work_at_exit(void);

/* Makes the process exit with AICPU_EXIT_STATUS, in the end. */
void aicpu_process_condemn(void);

/* Counts towards AICPU_STRICT. */
void aicpu_process_note_error(void);

bool aicpu_process_is_debugged(void);

/* 0 if that cannot be found out. */
unsigned aicpu_process_threads(void);

#endif
