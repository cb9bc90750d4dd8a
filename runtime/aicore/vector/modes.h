/* modes.h: the two modes of dav-3510 that change the results of arithmetic. Few kernels depend on
 * them, so the inner loops know nothing of them, and these functions go element by element.
 *
 * Each takes a job of one row, with an array or a scalar for `b`. It returns false, and does
 * nothing useful, if it lacks the operation for the job's types.
 */
#ifndef AICPU_AICORE_VECTOR_MODES_H
#define AICPU_AICORE_VECTOR_MODES_H

#include "aicore/simd/elementwise.h"

/* For half and float: a subnormal source or result counts as a zero of the same sign. */
bool run_without_subnormals(const struct elementwise_job *job);

/* For integers: a sum, difference or product that does not fit becomes the nearest that does. A
 * compound operation saturates each of its steps. */
bool run_with_saturation(const struct elementwise_job *job);

#endif
