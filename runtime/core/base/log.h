/* log.h: messages to the user, on stderr. Each is written whole, in one call. */
#ifndef AICPU_CORE_BASE_LOG_H
#define AICPU_CORE_BASE_LOG_H

/* Prints "aicpu: error: KIND: ..." and ends the line. */
__attribute__((format(printf, 2, 3))) void aicpu_log_error(const char *kind, const char *format,
                                                           ...);

__attribute__((format(printf, 2, 3))) void aicpu_log_warning(const char *kind, const char *format,
                                                             ...);

#endif
