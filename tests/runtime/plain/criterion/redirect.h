/* redirect.h: stands in for Criterion's capture of stderr. See runner.c. */
#ifndef TESTS_PLAIN_REDIRECT_H
#define TESTS_PLAIN_REDIRECT_H

#include <stdio.h>

void cr_redirect_stderr(void);

/* Reading it never blocks. */
FILE *cr_get_redirected_stderr(void);

#endif
