/* log.h: rewrites what a failed compile or link has printed, so that it starts with what aicpu
 * lacks. */
#ifndef AICPU_SUPPORT_LOG_H
#define AICPU_SUPPORT_LOG_H

#include <glib.h>
#include <stdbool.h>

/* Returns the text of each error with its notes, without colours, and with plain quotation marks.
 */
GPtrArray *aicpu_list_errors(const char *text);

/* Each thing that is lacking gets one error, at its first use. The compiler's errors for the lines
 * that use it are dropped, and its other messages follow. A log in which nothing is lacking stays
 * as it is. */
void aicpu_explain_compiler_log(GString *text, bool is_ascend_c);

/* Adds an error at the start for each undefined function that aicpu lacks. */
void aicpu_explain_linker_log(GString *text);

#endif
