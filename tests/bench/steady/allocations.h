#ifndef AICPU_BENCH_ALLOCATIONS_H
#define AICPU_BENCH_ALLOCATIONS_H

#include <stddef.h>

size_t allocations_so_far(void);

#endif
