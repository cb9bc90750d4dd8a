/* chip.h: the Ascend chips that aicpu can model, with their core counts and memory sizes. */
#ifndef AICPU_CORE_STATE_CHIP_H
#define AICPU_CORE_STATE_CHIP_H

#include <stdbool.h>
#include <stdint.h>

#define AICPU_CHIP_NAME_SIZE 24

/* What aicpu_chip_find() knows, for error messages. */
#define AICPU_CHIP_NAMES                                                                           \
    "Ascend910B1 Ascend910B2 Ascend910B2C Ascend910B3 Ascend910B4 Ascend910B4-1, an Atlas A3 "     \
    "chip "                                                                                        \
    "such as Ascend910_9382, or an Ascend 950 such as Ascend950PR_9599"

struct aicpu_chip {
    char name[AICPU_CHIP_NAME_SIZE];
    int arch;
    int aicpu_cores;
    int cube_cores;
    int vector_cores;
    uint64_t memory;
    uint64_t l2_cache;
};

/* aicpu_settings.chip is this very object unless the user has chosen a chip. */
extern const struct aicpu_chip *const aicpu_default_chip;

/* Describes the chip of that name, which may be in either case. Returns false if there is none. */
bool aicpu_chip_find(const char *name, struct aicpu_chip *chip);

/* The architecture of the AI Cores of any chip that shares it with one of those; otherwise 0. */
int aicpu_chip_arch_of(const char *name);

#endif
