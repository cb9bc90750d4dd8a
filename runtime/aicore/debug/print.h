/* print.h: collects what each core prints. It appears when the launch ends: first
 * the text of each cube core, and then that of each vector core. */
#ifndef AICPU_AICORE_DEBUG_PRINT_H
#define AICPU_AICORE_DEBUG_PRINT_H

#include "aicore/state/aicore.h"

/* Adds to the core's text. With `has_prefix`, text that starts a line is preceded by the core's
 * name, as in "[AIV Block 3/8] ". The caller must have disabled cancellation. */
void print_append(const struct aicore *core, const char *text, size_t length, bool has_prefix);

/* Receives the text of each printf on the current core. */
void print_collect(const char *text, size_t length);

/* Writes the text of all cores to stdout, and frees it. */
void print_flush(struct aicore_launch *launch);

#endif
