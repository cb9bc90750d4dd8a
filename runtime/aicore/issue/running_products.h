/* running_products.h: under the checker, finds an access to the matrices of an asynchronous Matmul
 * call that has not been waited for. On the device, the cube core may still be working on them.
 *
 * The cube core serves a vector core's calls in order. So whatever waits for one call also waits
 * for all earlier ones, of any object.
 */
#ifndef AICPU_AICORE_ISSUE_RUNNING_PRODUCTS_H
#define AICPU_AICORE_ISSUE_RUNNING_PRODUCTS_H

#include "aicore/issue/instruction.h"

/* Keeps the accesses of an instruction with TIMING_MATMUL, if core->product says that it runs on.
 */
void running_products_add(struct aicore *core, const struct instruction *instruction);

/* Ends the object's calls, and all before them. With NULL, it ends every call. */
void running_products_end(struct aicore *core, const struct aicore_matmul *object);

/* Ends the calls that the kernel may have waited for through another core. */
void running_products_end_unawaited(struct aicore *core);

/* For an access that the core makes itself. */
void running_products_check(struct aicore *core, const struct footprint *operand);

#endif
