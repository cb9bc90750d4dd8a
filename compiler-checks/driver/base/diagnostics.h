/* diagnostics.h: joins the messages of several compiles of one source, so that none is repeated. */
#ifndef AICPU_DRIVER_BASE_DIAGNOSTICS_H
#define AICPU_DRIVER_BASE_DIAGNOSTICS_H

#include <glib.h>

/* Appends each error and warning of `more` that `log` lacks, with its context and its notes. */
void diagnostics_add_new(GString *log, const char *more);

/* The line of the first error, without its colours. */
char *diagnostics_first_error(const char *log);

#endif
