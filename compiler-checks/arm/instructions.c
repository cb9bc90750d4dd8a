#include "arm/instructions.h"

#include <string.h>

/* Parts of regular expressions. A reference to an operand of the statement is %0, %x0 or %[name].
 */
#define OPERAND_ID "(?:\\d+|\\[\\w+\\])"
#define OPERAND "%[a-z]?" OPERAND_ID
#define REGISTER_64 "(?<operand>%x?" OPERAND_ID ")"
#define IMMEDIATE "#?(?:\\d|1[0-5]|0x0?[0-9a-f]|" OPERAND ")"
#define COMMA " ?, ?"

/* The forms of dc that are missing here are only for an operating system, and fault in a program.
 */
static const struct {
    enum arm_operation operation;
    const char *pattern;
} forms[] = {
    { ARM_DATA_BARRIER, "^d[ms]b (sy|st|ld|[ino]sh(st|ld)?|" IMMEDIATE ")$" },
    { ARM_DATA_BARRIER, "^dsb (sy|[ino]sh)nxs$" },
    { ARM_INSTRUCTION_BARRIER, "^isb( sy| " IMMEDIATE ")?$" },
    { ARM_YIELD, "^yield$" },
    { ARM_WAIT_FOR_EVENT, "^wfe$" },
    { ARM_NO_EFFECT, "^sevl?$" },
    { ARM_NO_EFFECT, "^dc (cva(c|u|p|dp)|civac)" COMMA OPERAND "$" },
    { ARM_NO_EFFECT, "^prfu?m (p(ld|li|st)l[123](keep|strm)|#?\\d+|#?" OPERAND ")" COMMA "." },
    { ARM_NO_EFFECT, "^\\.(arch armv|arch_extension |cpu )" },
    { ARM_ZERO_BLOCK, "^dc zva" COMMA REGISTER_64 "$" },
    { ARM_READ_COUNTER, "^mrs " REGISTER_64 COMMA "cnt[vp]ct(ss)?_el0$" },
    { ARM_READ_FREQUENCY, "^mrs " REGISTER_64 COMMA "cntfrq_el0$" },
    { ARM_NEUTRAL, "^(nop$|\\.(p2|b)?align )" },
};

#define PARTLY_EMULATED "dmb|dsb|isb|dc|prfu?m|mrs"

/* The mnemonics of the base instruction set that x86 lacks. Floating-point and vector instructions
 * are recognised by their operands. */
#define AARCH64_MNEMONIC                                                                           \
    "^(" PARTLY_EMULATED "|\\.inst"                                                                \
    "|(ld|st)(u?r[bh]|ur|tr|n?p|a?x|a[rp]|l|add|clr|eor|set|[su]m(ax|in)|[1-4])\\w*|ldu?r\\w*"     \
    "|cas\\w*|swp\\w*|clrex"                                                                       \
    "|bl?r?|b\\.?(eq|ne|cs|hs|cc|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le|al)|[ct]bn?z|eret"               \
    "|adrp?|ad[dc]s|subs|sbcs?|negs|ngcs?|cmn|tst|ands|or[rn]|eo[rn]|bics?|mvn|mov[kn]|[la]sr"     \
    "|cl[sz]|rbit|rev\\d*|extr|[su]?bf(m|i|xil|iz|x|c)|[su]xt[bhw]"                                \
    "|cs(el|et|etm|inc|inv|neg)|cin[cv]|cneg|ccm[pn]"                                              \
    "|madd|msub|mneg|[su](div|max|min|mul[hl]|m(add|sub|neg)l)|crc32(c[bhwx]|[hx])"                \
    "|msr|sysl?|svc|hvc|smc|brk|udf|hint|wfi|wf[ei]t|ic|at|tlbi|sb|p?ssbb|csdb|esb|bti"            \
    "|(pac|aut)[idg]\\w+|xpac\\w+|fmov|fcvt\\w*|[su]cvtf)( |$)"

/* Mnemonics that both have, with more operands than x86 takes. */
#define AARCH64_OPERAND_COUNT                                                                      \
    "^((add|adc|sub|and|ror|lsl|fadd|fsub|fmul|fdiv|crc32[bw]) [^,]+,[^,]+,"                       \
    "|(neg|mul|str|fabs|fsqrt) [^,]+,|hlt .)"

/* A memory operand, an immediate, a register's name, or a vector's arrangement. */
#define AARCH64_OPERAND                                                                            \
    "^\\w.*([ ,]\\[|, ?#[-\\d%(]|" OPERAND "\\.\\d*[bhsd]\\b|[ ,{][vz]\\d\\d?\\.\\d*[bhsd]\\b"     \
    "|[ ,][bhsdq]\\d\\d?" COMMA "[bhsdqv]\\d"                                                      \
    "|(, ?| (?=\\w+ ?,))([xw](\\d\\d?|zr)|sp|lr) ?(,|$))"

/* A register such as %%eax, an immediate such as $1, a memory operand such as (%0), or the braces
 * that hold both syntaxes. */
#define X86_SYNTAX "%%|\\$|\\(%|\\{.*\\||\\.intel_syntax"

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static char *replace(const char *pattern, const char *text, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    char *result = g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
    return result ? result : g_strdup(text);
}

static void decode(struct arm_instruction *instruction, const struct asm_statement *statement)
{
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GRegex) regex =
            g_regex_new(forms[i].pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, instruction->text, 0, &match))
            continue;
        g_autofree char *reference = g_match_info_fetch_named(match, "operand");
        instruction->operand = reference ? asm_statement_operand(statement, reference) : NULL;
        /* zva only reads its operand, and mrs writes it. */
        if (!reference || (instruction->operand && (forms[i].operation == ARM_ZERO_BLOCK ||
                                                    asm_operand_is_output(instruction->operand))))
            instruction->operation = forms[i].operation;
        return;
    }
}

static void clear_instruction(void *instruction)
{
    g_free(((struct arm_instruction *)instruction)->text);
}

GArray *arm_instructions_of(const struct asm_statement *statement)
{
    /* A `#` starts a comment on x86. On AArch64 it does so only at the start of a line, and is
     * otherwise followed by a number. */
    g_autofree char *code = replace("(?s:/\\*.*?\\*/)|//.*|(?m:^[ \\t]*#.*)|#(?![-+\\d%(:]).*",
                                    statement->template, " ");
    g_autofree char *spaced = replace("[ \\t\\r]+", code, " ");
    g_auto(GStrv) lines = g_strsplit_set(spaced, ";\n", -1);

    GArray *instructions = g_array_new(false, false, sizeof(struct arm_instruction));
    g_array_set_clear_func(instructions, clear_instruction);
    for (char **line = lines; *line; line++) {
        struct arm_instruction instruction = {
            .text = g_strstrip(replace("^( ?[\\w.$]+(%=)?\\w*:)+", *line, "")),
        };
        if (*instruction.text) {
            decode(&instruction, statement);
            g_array_append_val(instructions, instruction);
        } else {
            clear_instruction(&instruction);
        }
    }
    return instructions;
}

static bool names_aarch64_register(const struct asm_statement *statement)
{
    for (guint i = 0; i < statement->operands->len; i++)
        if (g_regex_match_simple(
                "^[=+&%]*(w|Ump)$",
                g_array_index(statement->operands, struct asm_operand, i).constraint, G_REGEX_RAW,
                0))
            return true;
    for (guint i = 0; i < statement->clobbers->len; i++)
        if (matches("^([xwvqds]\\d\\d?|lr)$", statement->clobbers->pdata[i]))
            return true;
    return false;
}

/* `mov %0, %1` and `mov %0, 5` are valid on both, but x86 has the destination last. Read as x86,
 * they would copy an output over an input, or to a fixed address. */
static bool moves_leftwards(const struct asm_statement *statement, const char *text)
{
    if (!matches("^mov " OPERAND COMMA "(" OPERAND "|-?\\d\\w*|fp)$", text))
        return false;
    g_auto(GStrv) references = g_strsplit(text + strlen("mov "), ",", 2);
    const struct asm_operand *first = asm_statement_operand(statement, g_strstrip(references[0]));
    if (!first || !asm_operand_is_output(first))
        return false;
    if (*g_strstrip(references[1]) != '%')
        return true;
    const struct asm_operand *last = asm_statement_operand(statement, references[1]);
    return last && g_regex_match_simple("^[rinI-NZ]+$", last->constraint, G_REGEX_RAW, 0);
}

bool arm_is_aarch64(const struct asm_statement *statement, const GArray *instructions,
                    bool may_be_intel)
{
    const bool trusts_operands = !may_be_intel && !matches(X86_SYNTAX, statement->template);
    bool has_other = false;
    for (guint i = 0; i < instructions->len; i++) {
        const struct arm_instruction *instruction =
            &g_array_index(instructions, struct arm_instruction, i);
        const char *text = instruction->text;
        has_other |= instruction->operation == ARM_OTHER;
        if (instruction->operation > ARM_NEUTRAL || matches(AARCH64_MNEMONIC, text) ||
            (trusts_operands &&
             (matches(AARCH64_OPERAND_COUNT, text) || matches(AARCH64_OPERAND, text) ||
              moves_leftwards(statement, text))))
            return true;
    }
    /* GNU as for x86 knows no // comment after an instruction. */
    return names_aarch64_register(statement) ||
           (instructions->len && !has_other && strstr(statement->template, "//"));
}

char *arm_instruction_name(const struct arm_instruction *instruction)
{
    const char *text = instruction->text;
    return matches("^(" PARTLY_EMULATED ") ", text) ? g_strdup(text)
                                                    : g_strndup(text, strcspn(text, " "));
}
