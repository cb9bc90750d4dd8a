/* cure.h: chooses the advice for a race. It must never tell a program to wait for a kernel that is
 * itself waiting for that program. */
#ifndef AICPU_CHECK_REPORT_CURE_H
#define AICPU_CHECK_REPORT_CURE_H

#include "check/report/finding.h"

/* The running kernel reads a flag, and so may be waiting for someone. Takes the lock itself. */
void check_cure_note_poll(void);

/* The finding's first side is the one that was asked for first. Needs the lock. */
void check_cure_race(struct check_finding *finding);

#endif
