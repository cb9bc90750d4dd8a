/* overlap.h: the vector unit's rule for a destination that shares memory with a source.
 *
 * The device starts a repeat before the earlier ones have stored their results. So a repeat must
 * not read what an earlier one writes. The exception is a sum that is built up in the second
 * source, with a repeat stride of 0.
 */
#ifndef AICPU_AICORE_VECTOR_OVERLAP_H
#define AICPU_AICORE_VECTOR_OVERLAP_H

#include "aicore/issue/footprint.h"
#include "aicore/vector/mask.h"

/* Warns if the rule is broken. Returns true if a lane's result may overwrite the source of another
 * lane of its repeat. Both footprints come from vector_footprint(), and have been issued. */
bool overlap_check(const struct lanes *lanes, const struct footprint *to,
                   const struct footprint *from, bool is_second_source);

/* Whether the first repeat writes some of what it reads, and the two are not the same lanes. */
bool overlap_is_partial(const struct lanes *lanes, const struct footprint *to,
                        const struct footprint *from);

#endif
