/* print.h: collects what each core prints. It appears when the launch ends: first
 * the text of each cube core, and then that of each vector core. */
#ifndef AICPU_AICORE_DEBUG_PRINT_H
#define AICPU_AICORE_DEBUG_PRINT_H

#include "aicore/state/aicore.h"

/* The most that one call may print on the device. */
#define MAX_PRINT_BYTES (30 << 10)

/* Adds up to 255 characters to the core's text. */
__attribute__((format(printf, 2, 3))) void print_format(const struct aicore *core,
                                                        const char *format, ...);

/* Receives the text of each printf on the current core. */
void print_collect(const char *text, size_t length);

/* Writes the text of all cores to stdout, and frees it. */
void print_flush(struct aicore_launch *launch);

#endif
