/* host_cures.h: the words that a host program has chosen for the checker's cures. */
#ifndef AICPU_CORE_STATE_HOST_CURES_H
#define AICPU_CORE_STATE_HOST_CURES_H

#include <aicpu/reports.h>
#include <stdio.h>

void aicpu_host_cure_set(aicpu_cure cure, const char *text);

/* Prints the host's words, with the two places filled in. Returns false if it has chosen none. */
bool aicpu_host_cure_print(FILE *out, aicpu_cure cure, const char *first, const char *second);

#endif
