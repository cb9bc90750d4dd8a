/* log.h: messages to the user, on stderr. Each is written whole, in one call. A debugger then
 * stops the program (see debugger.h). */
#ifndef AICPU_CORE_BASE_LOG_H
#define AICPU_CORE_BASE_LOG_H

#include <aicpu/reports.h>

/* Prints "aicpu: error: KIND: ..." and ends the line. */
__attribute__((format(printf, 2, 3))) void aicpu_log_error(const char *kind, const char *format,
                                                           ...);

__attribute__((format(printf, 2, 3))) void aicpu_log_warning(const char *kind, const char *format,
                                                             ...);

/* Prints an error that a call will also return, and so does not keep it. `may_stop` is false if a
 * debugger has already stopped at the cause. */
void aicpu_log_failure(const char *kind, const char *text, bool may_stop);

/* After this, errors and warnings are also kept until they are taken. */
void aicpu_log_start_keeping(void);
bool aicpu_log_is_keeping(void);

/* Passes on what has been kept, oldest first, and starts the next round. */
void aicpu_log_take(aicpu_report_receiver *receive, void *context);

/* Counts from 1. What is reported only once is reported once in each round. Relaxed: pairs with
 * aicpu_log_take(), and reaches later tasks through their submission. */
extern _Atomic uint32_t aicpu_log_round;

#endif
