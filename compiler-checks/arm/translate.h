/* translate.h: rewrites the AArch64 inline assembly in a preprocessed source.
 *
 * This works on the preprocessor's output, because real code builds its assembly in macros:
 *
 *     #define dmb(option) asm volatile("dmb " #option ::: "memory")
 *
 * Every token that is not replaced keeps its file and line.
 */
#ifndef AICPU_ARM_TRANSLATE_H
#define AICPU_ARM_TRANSLATE_H

#include <glib.h>
#include <stdbool.h>

enum arm_assembly_mode {
    ARM_ASSEMBLY_EMULATE,       /* for x86-64: C replaces each AArch64 statement */
    ARM_ASSEMBLY_SHOW_BARRIERS, /* for AArch64: a call tells the checker of each dmb and dsb */
};

/* Returns the new text, or null if nothing has to change. `may_be_intel` is for -masm=intel. */
GString *arm_translate_assembly(const GString *preprocessed, enum arm_assembly_mode mode,
                                bool may_be_intel);

#endif
