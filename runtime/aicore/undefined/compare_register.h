/* compare_register.h: follows undefined data through the compare register. Call these after the
 * instruction has been issued. They do nothing without the checker. */
#ifndef AICPU_AICORE_UNDEFINED_COMPARE_REGISTER_H
#define AICPU_AICORE_UNDEFINED_COMPARE_REGISTER_H

#include "aicore/issue/footprint.h"

/* Makes a footprint whose other fields are set lie in the register. It is only for undefined/. */
struct footprint in_compare_register(struct aicore *core, struct footprint footprint);

/* The register gets `bits` from the sources, lane by lane, and the rest of it becomes defined. */
void undefined_write_compare_register(struct aicore *core, struct footprint bits,
                                      const struct footprint *sources, size_t count);

/* All of the register is copied to this operand. */
void undefined_read_compare_register(struct aicore *core, const struct footprint *to);

#endif
