/* matmul_stores.h: checks a Matmul against the caller's own stores to global memory.
 *
 * The scalar unit asks for a product, and the vendor does not say which stores that request waits
 * for. Published kernels wait for theirs first, but on various pipes. So only a store that no pipe
 * has waited for is reported, and only as a warning.
 */
#ifndef AICPU_AICORE_HAZARD_MATMUL_STORES_H
#define AICPU_AICORE_HAZARD_MATMUL_STORES_H

#include "aicore/issue/instruction.h"

/* For an instruction with TIMING_MATMUL. The stores that it meets count as complete afterwards, as
 * they must be in a kernel that works on the device. */
void matmul_stores_check(struct aicore *core, const struct instruction *instruction);

#endif
