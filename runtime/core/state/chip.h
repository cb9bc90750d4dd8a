/* chip.h: the Ascend chips that aicpu can model, with their core counts and memory sizes. */
#ifndef AICPU_CORE_STATE_CHIP_H
#define AICPU_CORE_STATE_CHIP_H

#include <stddef.h>
#include <stdint.h>

struct aicpu_chip {
    const char *name;
    int arch;
    int aicpu_cores;
    int cube_cores;
    int vector_cores;
    uint64_t memory;
    uint64_t l2_cache;
};

/* The first is the default. */
extern const struct aicpu_chip aicpu_chips[];
extern const size_t aicpu_chip_count;

/* The architecture of the AI Cores of any chip that shares it with one of those; otherwise 0. */
int aicpu_chip_arch_of(const char *name);

#endif
