/* cure.h: chooses the advice, the "cure", above all in the report of a race. The advice must never
 * tell a program to wait for a kernel that is itself waiting for that program, because that would
 * hang. */
#ifndef AICPU_CHECK_REPORT_CURE_H
#define AICPU_CHECK_REPORT_CURE_H

#include "check/report/finding.h"

/* Notes that the running kernel reads a flag, and so may be waiting for someone. May be called with
 * or without the lock. */
void check_cure_note_poll(void);

/* Writes the words that the host program has chosen for this cure, or else our own. */
void check_cure_word(char cure[CHECK_TEXT_SIZE], aicpu_cure which, const char *place,
                     const char *own);

/* Fills in the finding's cure. Its first side must be the one that the program submitted first.
 * Needs the lock. */
void check_cure_race(struct check_finding *finding);

#endif
