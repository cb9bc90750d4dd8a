/* process.h: the state of the whole process: whether it was forked, whether it is exiting, and with
 * which status. */
#ifndef AICPU_CORE_STATE_PROCESS_H
#define AICPU_CORE_STATE_PROCESS_H

#include <stdbool.h>

#define AICPU_EXIT_STATUS 66

/* Written only in a child, before it has a second thread. */
extern bool aicpu_is_forked;

/* Call it when a context is made. A child that is forked earlier may still use the runtime. */
void aicpu_process_claim(void);
bool aicpu_process_is_claimed(void);

/* Once the exit has begun, static destructors may have run. */
void aicpu_process_begin_exit(void);
bool aicpu_process_is_exiting(void);

/* Makes the process exit with AICPU_EXIT_STATUS, in the end. */
void aicpu_process_set_failure_exit(void);
void aicpu_process_clear_failure_exit(void);
bool aicpu_process_has_failure_exit(void);

/* The errors that AICPU_STRICT counts. */
void aicpu_process_count_error(void);
unsigned long aicpu_process_errors(void);

/* 0 if that cannot be found out. */
unsigned aicpu_process_threads(void);

#endif
