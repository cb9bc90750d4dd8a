/* stale.c: what happens to code that was compiled for an older interface of this library.
 *
 * aicpu-cc refuses to link it. If another program links it, GNU ld prints the text of the section
 * .gnu.warning.SYMBOL. If that link succeeds, a kernel fails before it makes any other call, and a
 * host that plans a Matmul stops.
 */
#include <stdlib.h>

#include "aicore/state/aicore.h"

#define ADVICE "an older version of aicpu compiled this AI Core code; rebuild it"

static _Noreturn void refuse(void)
{
    if (aicore_current)
        aicore_fail(ADVICE);
    aicore_services->log_error("environment", ADVICE);
    abort();
}

#define DEFINE_STALE(symbol)                                                                       \
    __attribute__((used, section(".gnu.warning." #symbol))) static const char symbol##_warning[] = \
        ADVICE;                                                                                    \
    __attribute__((visibility("default"))) int stale_##symbol(void) __asm__(#symbol);              \
    int stale_##symbol(void)                                                                       \
    {                                                                                              \
        refuse();                                                                                  \
    }

AICORE_STALE_SYMBOLS(DEFINE_STALE)
