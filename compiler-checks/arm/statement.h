/* statement.h: parses one inline assembly statement of GNU C, in preprocessed text.
 *
 *     asm volatile("mrs %0, cntvct_el0" : "=r"(ticks) : : "memory")
 *                  template               outputs       inputs, clobbers
 */
#ifndef AICPU_ARM_STATEMENT_H
#define AICPU_ARM_STATEMENT_H

#include "arm/preprocessed.h"

struct asm_operand {
    char *name; /* from [name], or null */
    char *constraint;
    char *expression; /* on one line */
};

struct asm_statement {
    char *template;   /* with its literals joined, and their escapes decoded */
    GArray *operands; /* struct asm_operand: the outputs, and then the inputs */
    GPtrArray *clobbers;
    size_t start; /* the offset of the keyword */
    size_t end;   /* the offset after the closing parenthesis */
    struct source_line first_line;
    struct source_line last_line;
};

bool asm_is_keyword(const struct preprocessed *reader);

/* Reads the statement whose keyword is the current token, and leaves the reader on its closing
 * parenthesis. Returns null for a malformed one, and then the reader has not moved. */
struct asm_statement *asm_statement_read(struct preprocessed *reader);
void asm_statement_free(struct asm_statement *statement);

/* Returns the operand that a reference such as %0, %x1 or %[name] means, or null. */
const struct asm_operand *asm_statement_operand(const struct asm_statement *statement,
                                                const char *reference);

static inline bool asm_operand_is_output(const struct asm_operand *operand)
{
    return operand->constraint[0] == '=' || operand->constraint[0] == '+';
}

#endif
