/* tensor_copies.h: gives a unit test's tensors the red zones and the shadow of device memory.
 *
 * A test's buffers lie next to each other on its stack or heap, so an overrun of one would look
 * like an access to another. For the length of the run, each is therefore copied into the arena.
 * Tensors that overlap share one copy. Both functions take the lock themselves.
 */
#ifndef AICPU_CHECK_OBSERVE_TENSOR_COPIES_H
#define AICPU_CHECK_OBSERVE_TENSOR_COPIES_H

#include "check/base/base.h"

struct check_tensor_copy;

/* Changes the data of the run's tensors. A tensor stays where it is if it is in device memory, if
 * its size is unknown, or if its size is more than can be read. */
struct check_tensor_copy *check_copy_tensors_in(struct aicpu_operator_run *run,
                                                const struct aicpu_site *site);

/* Writes back what the operator has changed, and frees the copies. */
void check_copy_tensors_out(struct check_tensor_copy *copies);

#endif
