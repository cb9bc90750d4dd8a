/* instructions.h: splits the template of an asm statement into instructions, says what each means,
 * and tells AArch64 assembly from x86 assembly. */
#ifndef AICPU_ARM_INSTRUCTIONS_H
#define AICPU_ARM_INSTRUCTIONS_H

#include "arm/statement.h"

enum arm_operation {
    ARM_OTHER,               /* any instruction that cannot be emulated, or one of x86 */
    ARM_NEUTRAL,             /* nop and alignment, which both assemblers know */
    ARM_NO_EFFECT,           /* hints, and the maintenance of caches that are coherent here */
    ARM_DATA_BARRIER,        /* dmb, dsb */
    ARM_INSTRUCTION_BARRIER, /* isb */
    ARM_YIELD,
    ARM_WAIT_FOR_EVENT,
    ARM_ZERO_BLOCK, /* dc zva */
    ARM_READ_COUNTER,
    ARM_READ_FREQUENCY,
};

struct arm_instruction {
    enum arm_operation operation;
    char *text;                        /* without its labels and comments, and with single spaces */
    const struct asm_operand *operand; /* the one that the last three operations work on */
};

/* Returns an array of struct arm_instruction, which must not outlive the statement. */
GArray *arm_instructions_of(const struct asm_statement *statement);

/* Whether the statement is certainly written for AArch64. When in doubt it is left to the x86
 * assembler. With `may_be_intel`, x86 code may be in Intel's syntax, which resembles ARM's. */
bool arm_is_aarch64(const struct asm_statement *statement, const GArray *instructions,
                    bool may_be_intel);

/* Returns how a refusal names the instruction: by its mnemonic, or in full if other forms of that
 * mnemonic can be emulated. */
char *arm_instruction_name(const struct arm_instruction *instruction);

#endif
