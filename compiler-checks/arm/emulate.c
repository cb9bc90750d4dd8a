/* emulate.c: an instruction that cannot be emulated becomes the assembler's .error directive. So it
 * fails the build only if the compiler emits it, and not in a header's inline function that nobody
 * calls. */
#include "arm/emulate.h"

#include <string.h>

#define ZERO_BLOCK_BYTES 64

#define X86(instruction) "__asm__ __volatile__(\"" instruction "\" : : : \"memory\"); "

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH(type, name, array)                                                                \
    for (const type *name = (const void *)(array)->data;                                           \
         (array)->len && name < (const type *)(const void *)(array)->data + (array)->len; name++)
// NOLINTEND(bugprone-macro-parentheses)

static const struct arm_instruction *first_refused(const GArray *instructions)
{
    FOR_EACH(struct arm_instruction, instruction, instructions)
        if (instruction->operation == ARM_OTHER)
            return instruction;
    return NULL;
}

static void append_error(GString *out, const struct arm_instruction *instruction, const char *place)
{
    g_autofree char *name = arm_instruction_name(instruction);
    g_autofree char *message = g_strdup_printf(
        "aicpu cannot emulate the ARM instruction '%s'%s%s. To run the whole program as AArch64 "
        "code, see 'Running under qemu' in docs/arm.md",
        name, place ? " at " : "", place ? place : "");
    /* The message passes through the string syntax of C and of the assembler. */
    g_strdelimit(message, "\"\\\n", '?');
    g_string_append_printf(out, "__asm__(\".error \\\"%s\\\"\")", message);
}

/* The operands are still used, so that the compiler does not warn of unused or unset variables. */
static void append_refusal(GString *out, const struct asm_statement *statement,
                           const struct arm_instruction *instruction)
{
    FOR_EACH(struct asm_operand, operand, statement->operands) {
        if (asm_operand_is_output(operand))
            g_string_append_printf(out, "__asm__ __volatile__(\"\" : \"%crm\"(%s)); ",
                                   operand->constraint[0], operand->expression);
        else
            g_string_append_printf(out, "(void)(%s); ", operand->expression);
    }
    append_error(out, instruction, NULL);
    g_string_append(out, "; ");
}

static bool is_used_by(const struct asm_operand *operand, const GArray *instructions,
                       enum arm_operation operation)
{
    FOR_EACH(struct arm_instruction, instruction, instructions)
        if (instruction->operand == operand && instruction->operation == operation)
            return true;
    return false;
}

/* Each operand is evaluated exactly once, as in the original. The registers that instructions work
 * on are variables, which are named after their operands. */
static long register_number(const struct asm_statement *statement,
                            const struct asm_operand *operand)
{
    return operand - (const struct asm_operand *)(const void *)statement->operands->data;
}

static bool is_written(const struct asm_operand *operand, const GArray *instructions)
{
    return is_used_by(operand, instructions, ARM_READ_COUNTER) ||
           is_used_by(operand, instructions, ARM_READ_FREQUENCY);
}

/* An input whose constraint is the number of an output shares that output's register. */
static const struct asm_operand *tied_input(const struct asm_statement *statement,
                                            const struct asm_operand *output)
{
    FOR_EACH(struct asm_operand, input, statement->operands)
        if (asm_statement_operand(statement, input->constraint) == output)
            return input;
    return NULL;
}

static void read_operand(GString *out, const struct asm_statement *statement,
                         const struct asm_operand *operand, const GArray *instructions)
{
    const char *expression = operand->expression;
    const struct asm_operand *input = tied_input(statement, operand);
    const long number = register_number(statement, operand);
    if (asm_statement_operand(statement, operand->constraint))
        return; /* it is read together with its output */
    if (is_written(operand, instructions))
        g_string_append_printf(out, "unsigned long __aicpu_x%ld = ((void)(%s), 0); ", number,
                               input ? input->expression : "0");
    else if (is_used_by(operand, instructions, ARM_ZERO_BLOCK))
        g_string_append_printf(out, "unsigned long __aicpu_x%ld = (unsigned long)(%s%s%s); ",
                               number, expression, input ? " = " : "",
                               input ? input->expression : "");
    else if (input)
        g_string_append_printf(out, "(%s) = (__typeof__(%s))(%s); ", expression, expression,
                               input->expression);
    else if (strpbrk(operand->constraint, "mQoV") && !strpbrk(operand->constraint, "ri"))
        g_string_append_printf(out, "(void)&(%s); ", expression);
    else
        g_string_append_printf(out, "(void)(%s); ", expression);
}

static void append_instruction(GString *out, const struct asm_statement *statement,
                               const struct arm_instruction *instruction)
{
    const long number =
        instruction->operand ? register_number(statement, instruction->operand) : -1;
    switch (instruction->operation) {
    case ARM_OTHER:
    case ARM_NEUTRAL:
    case ARM_NO_EFFECT:
        break;
    case ARM_DATA_BARRIER:
        g_string_append(out, "aicpu_abi_store_barrier(); ");
        break;
    case ARM_INSTRUCTION_BARRIER:
        g_string_append(out, X86("lfence"));
        break;
    case ARM_YIELD:
        g_string_append(out, X86("pause"));
        break;
    case ARM_WAIT_FOR_EVENT:
        g_string_append(out, "aicpu_abi_arm_wait_for_event(); ");
        break;
    case ARM_ZERO_BLOCK:
        /* The stores stay in the user's function, where the checker sees them. */
        g_string_append_printf(out,
                               "{ unsigned __aicpu_i; for (__aicpu_i = 0; __aicpu_i < %d; "
                               "__aicpu_i++) ((char *)(__aicpu_x%ld & -%dUL))[__aicpu_i] = 0; } ",
                               ZERO_BLOCK_BYTES, number, ZERO_BLOCK_BYTES);
        break;
    case ARM_READ_COUNTER:
        g_string_append_printf(out, "__aicpu_x%ld = aicpu_abi_arm_counter(); ", number);
        break;
    case ARM_READ_FREQUENCY:
        g_string_append_printf(out, "__aicpu_x%ld = aicpu_abi_arm_frequency(); ", number);
        break;
    }
}

static void append_emulation(GString *out, const struct asm_statement *statement,
                             const GArray *instructions)
{
    FOR_EACH(struct asm_operand, operand, statement->operands)
        read_operand(out, statement, operand, instructions);
    g_string_append(out, X86(""));
    FOR_EACH(struct arm_instruction, instruction, instructions)
        append_instruction(out, statement, instruction);
    FOR_EACH(struct asm_operand, operand, statement->operands)
        if (is_written(operand, instructions))
            g_string_append_printf(out, "(%s) = (__typeof__(%s))__aicpu_x%ld; ",
                                   operand->expression, operand->expression,
                                   register_number(statement, operand));
}

void arm_emulate(GString *out, const struct asm_statement *statement, const GArray *instructions)
{
    const struct arm_instruction *refused = first_refused(instructions);
    g_string_append(out, "do { ");
    if (refused)
        append_refusal(out, statement, refused);
    else
        append_emulation(out, statement, instructions);
    g_string_append(out, "} while (0)");
}

/* Outside a function only directives can be emulated, by doing nothing. The message holds the place
 * because g++ tells the assembler no line there. */
void arm_emulate_declaration(GString *out, const GArray *instructions, const char *place)
{
    const struct arm_instruction *refused = NULL;
    FOR_EACH(struct arm_instruction, instruction, instructions) {
        const bool is_directive = instruction->text[0] == '.';
        if ((!is_directive && (!refused || refused->text[0] == '.')) ||
            (!refused && instruction->operation == ARM_OTHER))
            refused = instruction;
    }
    if (refused)
        append_error(out, refused, place);
    else
        g_string_append(out, "__asm__(\"\")");
}
