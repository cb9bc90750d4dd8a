/* dispatch.h: writes, in assembly, the stubs that lead from a function's name to its copy for the
 * kind of core that calls it.
 *
 * A stub takes the place of the function, under the same symbol. So a caller needs to know nothing
 * of the passes, whether it is in another file or a shared library, or holds a function pointer.
 */
#ifndef AICPU_DRIVER_CORES_DISPATCH_H
#define AICPU_DRIVER_CORES_DISPATCH_H

#include "driver/elf/relocatable.h"
#include "frontend/passes.h"

/* The code that all stubs of one object share. It is in one section with them. */
#define DISPATCHER "dispatch.aicpu"

/* `machine` is an object's e_machine. Null if it is neither x86-64 nor AArch64. */
GString *dispatch_begin(unsigned machine);

/* The stub gets the name, binding and visibility of `symbol`. `targets` has a symbol for each pass.
 */
void dispatch_add_stub(GString *text, unsigned machine, const struct symbol *symbol,
                       const char *const targets[AICPU_PASSES]);

#endif
