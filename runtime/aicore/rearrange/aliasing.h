/* aliasing.h: finds out whether a call's result shares memory with its source, when the two have
 * different shapes. vector/overlap.h does that for the calls that work lane by lane. */
#ifndef AICPU_AICORE_REARRANGE_ALIASING_H
#define AICPU_AICORE_REARRANGE_ALIASING_H

#include "aicore/issue/footprint.h"

/* What a call's documentation says about a result that shares memory with a source. */
enum aliasing_rule {
    ALIASING_ALLOWED, /* as long as no repeat reads what an earlier one writes */
    /* Not at all. But a repeat reads before it writes, and so programs get away with the above. */
    ALIASING_DISCOURAGED,
    ALIASING_FORBIDDEN, /* not at all, and the call writes while it still reads */
};

/* Warns if the rule is broken. Returns true if the two footprints have a byte in common. Both are
 * in UB, and aligned. The last arguments are their elements in each repeat. */
bool aliasing_check(struct aicore *core, enum aliasing_rule rule, const struct footprint *to,
                    const struct footprint *from, size_t to_per_repeat, size_t from_per_repeat);

#endif
