/* stale.c: what happens to a kernel that was compiled for an older interface of this library.
 *
 * aicpu-cc refuses to link it. If another program links it, GNU ld prints the text of the section
 * .gnu.warning.SYMBOL. If that link succeeds, the kernel fails before it makes any other call.
 */
#include "aicore/state/aicore.h"

#define ADVICE "an older version of aicpu compiled this AI Core kernel; rebuild it"

#define DEFINE_PROLOGUE(symbol)                                                                    \
    __attribute__((used, section(".gnu.warning." #symbol))) static const char symbol##_warning[] = \
        ADVICE;                                                                                    \
    __attribute__((visibility("default"))) int stale_##symbol(void) __asm__(#symbol);              \
    int stale_##symbol(void)                                                                       \
    {                                                                                              \
        aicore_fail(ADVICE);                                                                       \
    }

AICORE_STALE_PROLOGUES(DEFINE_PROLOGUE)
