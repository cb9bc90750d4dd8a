/* explain.h: tells whether an error of g++, clang or the linker is about something of the vendor's
 * that aicpu lacks.
 *
 * aicpu does not declare the names that it lacks. That would slow every compile, and would clash
 * with programs that have their own function of such a name. It reads the errors instead, so a
 * program that compiles is never affected.
 */
#ifndef AICPU_SUPPORT_EXPLAIN_H
#define AICPU_SUPPORT_EXPLAIN_H

#include <glib.h>
#include <stdbool.h>

struct aicpu_compile_error {
    const char *message; /* what follows "error: " */
    const char *notes;   /* one on each line, as "FILE:LINE: note: TEXT"; may be null */
    const char *source;  /* the line of source that the error points at; may be null */
    bool is_ascend_c;    /* whether the file has AI Core code */
};

/* Returns a message that starts with "aicpu lacks", or null if the error has another cause. */
char *aicpu_explain_error(const struct aicpu_compile_error *error);

#endif
