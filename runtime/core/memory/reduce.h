/* reduce.h: a copy that adds to its destination, or that keeps the larger or the smaller value. */
#ifndef AICPU_CORE_MEMORY_REDUCE_H
#define AICPU_CORE_MEMORY_REDUCE_H

#include "core/memory/copy.h"

/* The size of one element, or 0 if the device cannot reduce that type. */
size_t aicpu_reduce_element_size(aclDataType type);

/* Returns false if the memory cannot be reached. Several streams may reduce into one place at the
 * same time, as they may on the device. */
bool aicpu_reduce(const struct aicpu_copy *copy);

#endif
