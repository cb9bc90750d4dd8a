/* hazards.h: finds races between the pipes of one core. It runs only under the checker.
 *
 * Two instructions race if they touch the same byte, one of them writes it, and nothing orders
 * them. order/clocks.h knows what the kernel has ordered, and shadow.h what it has touched.
 * conflicts.c compares the two for each instruction, and knows what the hardware and the vendor's
 * compiler order by themselves. races.c words the reports.
 */
#ifndef AICPU_AICORE_HAZARD_HAZARDS_H
#define AICPU_AICORE_HAZARD_HAZARDS_H

#include "aicore/hazard/shadow.h"
#include "aicore/hazard/sites.h"
#include "aicore/issue/instruction.h"
#include "aicore/order/clocks.h"

#define RECENT_RACES 64

/* These are reused by later cores, so that a core's start has nothing large to clear. */
struct hazards {
    struct pipe_clocks clocks;
    struct shadow shadow;
    struct sites sites;
    uint64_t start;     /* the latest tick of the cores before this one */
    bool has_auto_sync; /* the vendor's compiler would add flags to this core's code */

    /* The stamps of the latest large Mmad, of the latest Fixpipe with a unit flag, and of the last
     * such Fixpipe that a Mmad has waited for. No later Mmad can race with that one's reads. */
    uint64_t large_mmad, fixpipe, drained;
    struct pipe_clock before_fixpipe; /* the work that `fixpipe` waited for */

    /* What the cures of the errors so far would order before each pipe's later work. That draws no
     * more reports, so that one missing flag is one error. */
    struct pipe_clock cured[PIPES];
    struct race *races;                  /* those that are yet to be reported, the latest first */
    uint64_t recent_races[RECENT_RACES]; /* pairs of sites that the checker has been asked about */
    struct hazards *next;                /* in the list of spares */
};

void hazards_begin(struct aicore *core);

/* Reports the core's races. It does nothing if they have been reported, or without the checker. */
void hazards_end(struct aicore *core);

/* Checks and records an instruction whose operands have passed bounds_check(). */
void hazards_check(struct aicore *core, const struct instruction *instruction);

/* The same for a scalar access to global memory, which does not pass through aicore_issue(). */
void hazards_check_global(struct aicore *core, const void *address, size_t size, bool is_write,
                          bool is_through_tensor);

#endif
