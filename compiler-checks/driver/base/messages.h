/* messages.h: the driver's own messages, on stderr. */
#ifndef AICPU_DRIVER_BASE_MESSAGES_H
#define AICPU_DRIVER_BASE_MESSAGES_H

#include "frontend/translation_unit.h"

G_GNUC_PRINTF(2, 3) void report(const char *severity, const char *format, ...);

/* Prints the malformed launches that the compiler is sure to meet, because they are in the main
 * file and outside any macro or #if. Returns whether there are any. */
bool report_certain_launch_errors(const struct aicpu_unit *unit);

/* After a failed compile, points at the other malformed launches, which may be its cause. */
void report_possible_launch_errors(const struct aicpu_unit *unit);

#endif
