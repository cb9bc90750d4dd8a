/* warning.h: tells the user of a broken rule that does not stop the kernel. */
#ifndef AICPU_AICORE_STATE_WARNING_H
#define AICPU_AICORE_STATE_WARNING_H

enum risk {
    RISK_NONE,         /* right programs do the same */
    RISK_WRONG_RESULT, /* the device may give a wrong result, or refuse the program */
};

/* Prints a warning about the running call, once for each kernel and place in the source. Under
 * --check it is a report of the kind broken-rule, and that is an error if there is a risk.
 *
 * The text says what is wrong. After its last "; " comes the cure. */
__attribute__((cold, format(printf, 2, 3))) void aicore_warn(enum risk risk, const char *format,
                                                             ...);

#endif
