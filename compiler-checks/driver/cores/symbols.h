/* symbols.h: edits the objects of one source's passes, so that they can be linked into one.
 *
 * - Each device pass keeps its own copy of every function and constant.
 * - A variable has one copy, which is the host's if the host has one. So only the host's
 *   constructors run. A pass that gives it another size or initial value keeps its own copy.
 * - A kernel, or an __aicore__ function that other files may call, is replaced by a stub
 *   (dispatch.h).
 */
#ifndef AICPU_DRIVER_CORES_SYMBOLS_H
#define AICPU_DRIVER_CORES_SYMBOLS_H

#include "driver/elf/relocatable.h"
#include "frontend/passes.h"

/* The symbols that match these must be made local, once the objects are linked. */
#define PRIVATE_SYMBOL_PATTERNS "*.aic", "*.aiv", "*.aicpu"

struct pass_objects {
    /* The cube's is null if the vector's serves both kinds of core. */
    struct relocatable *objects[AICPU_PASSES];
    GHashTable *kernels[AICPU_PASSES]; /* of the device passes; see kernels.h */
    const GPtrArray *core_functions;   /* the identifiers that may name __aicore__ functions */
    GString *stubs;                    /* the assembly of dispatch.h */
    GPtrArray *exports;                /* the global variables that only a device pass defines */
};

void symbols_combine(struct pass_objects *passes);

#endif
