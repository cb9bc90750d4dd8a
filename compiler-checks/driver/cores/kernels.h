/* kernels.h: finds the AI Core kernels in an object, and works out what each of them uses.
 *
 * Each function and variable is in a section of its own, so the relocations form a graph of what
 * refers to what. A kernel is a function that refers to a summary: a word that its prologue passes
 * to the runtime (include/device/aicpu_core_launch.h). A call such as Mmad refers to a mark, whose
 * name holds a bit of AICORE_USES. A kernel uses the marks that it can reach.
 */
#ifndef AICPU_DRIVER_CORES_KERNELS_H
#define AICPU_DRIVER_CORES_KERNELS_H

#include "driver/elf/relocatable.h"

struct kernel {
    size_t summary; /* the number of that symbol */
    unsigned uses;  /* the bits of include/aicpu/abi.h, with the qualifier's */
};

/* Returns a table from each kernel's interned symbol to its struct kernel. */
GHashTable *kernels_find(const struct relocatable *object);

bool kernels_is_summary(const struct symbol *symbol);

/* Combines what a kernel uses in the cube pass and in the vector pass. One of them may be null. */
unsigned kernel_summarise(const struct kernel *on_cube, const struct kernel *on_vector,
                          bool asks_for_kind);

void kernel_store_summary(struct relocatable *object, const struct kernel *kernel,
                          unsigned summary);

#endif
