/* object.h: what all calls on a Matmul object share.
 *
 * On the device, the vector cores of a mixed kernel send their calls to the cube core. Here the
 * core that makes a call does the work itself, before the call returns.
 */
#ifndef AICPU_AICORE_MATMUL_OBJECT_H
#define AICPU_AICORE_MATMUL_OBJECT_H

#include <aicpu/aicore/matmul_abi.h>

#include "aicore/state/aicore.h"

/* Follows AICORE_ENTER. Returns the core, or NULL on the kind of core that skips the call. */
struct aicore *matmul_enter(struct aicore *core, const struct aicore_matmul *matmul);

/* The kinds of core in a block that ask for each product together, or 0 if each core has its own.
 * The first of those cores does the work. */
enum aicore_unit matmul_shared_by(const struct aicore *core, const struct aicore_matmul *matmul);

/* Makes the next Iterate begin with the first tile. */
void matmul_restart(struct aicore_matmul *matmul);

#endif
