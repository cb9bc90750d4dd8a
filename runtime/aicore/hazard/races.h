/* races.h: the reports of the kind pipe-race.
 *
 * A cure must name an event id that is free whenever the kernel comes to its place. Only the end of
 * the core shows which ids those are, so the reports wait until then. Under a debugger they do
 * not wait, because the user wants to stop at the later call.
 */
#ifndef AICPU_AICORE_HAZARD_RACES_H
#define AICPU_AICORE_HAZARD_RACES_H

#include "aicore/hazard/hazards.h"

/* An operand of the running instruction, and an earlier access that is not ordered before it. */
struct conflict {
    const struct footprint *operand;
    enum pipe pipe; /* this and the next two are of the earlier access */
    enum use use;
    uint64_t stamp;
    bool is_warning;
};

/* Keeps the conflict for a report, unless its two calls have had one. `pipe` and `site` are those
 * of the running instruction, which must not have stamped its operands yet. */
void races_add(struct aicore *core, const struct conflict *conflict, enum pipe pipe, uint32_t site);

/* Cancellation must be disabled. */
void races_report(struct aicore *core);

#endif
