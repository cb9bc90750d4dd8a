/* emulate.h: writes the C that replaces one AArch64 asm statement on x86-64. It calls functions
 * that aicpu_arm.h declares. */
#ifndef AICPU_ARM_EMULATE_H
#define AICPU_ARM_EMULATE_H

#include "arm/instructions.h"

/* Appends one statement, on one line and without its semicolon. */
void arm_emulate(GString *out, const struct asm_statement *statement, const GArray *instructions);

/* The same for an asm declaration outside any function. `place` is its FILE:LINE. */
void arm_emulate_declaration(GString *out, const GArray *instructions, const char *place);

#endif
