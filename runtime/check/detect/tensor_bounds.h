/* tensor_bounds.h: checks an operator's access against its tensors. A tensor may be only a part of
 * an allocation, so the allocation's own bounds are not enough. */
#ifndef AICPU_CHECK_DETECT_TENSOR_BOUNDS_H
#define AICPU_CHECK_DETECT_TENSOR_BOUNDS_H

#include "check/order/access_record.h"

/* Reports an access that leaves a tensor, or a launch's tensor that is in host memory. Returns how
 * many of the access's bytes still have to be checked in the usual way. Takes the lock itself. */
size_t check_tensor_bounds(const struct check_access *access);

#endif
