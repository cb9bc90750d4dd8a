#include "arm/translate.h"

#include "arm/emulate.h"

/* Just enough of the grammar to tell what an `asm` keyword starts. */
struct context {
    int last_kind;
    bool starts_statement;   /* the next token may begin a statement or a declaration */
    bool is_namespace;       /* a brace here would open a namespace */
    bool is_linkage;         /* a brace here would open an extern "C" block */
    bool is_control;         /* the last token was if, while, for or switch */
    bool is_register;        /* this statement declares a register variable */
    size_t blocks;           /* the open braces, not counting those two kinds */
    GByteArray *parentheses; /* for each open one, whether it follows a control keyword */
};

struct translator {
    enum arm_assembly_mode mode;
    bool may_be_intel;
    const GString *text;
    struct preprocessed reader;
    struct context context;
    GString *out; /* null until the first change */
    size_t copied;
};

static bool is_one_of(const struct preprocessed *reader, const char *const *words)
{
    for (; *words; words++)
        if (preprocessed_is(reader, *words))
            return true;
    return false;
}

#define IS_ONE_OF(reader, ...) is_one_of(reader, (const char *const[]){ __VA_ARGS__, NULL })

static bool closes_control(struct context *context)
{
    GByteArray *open = context->parentheses;
    const bool is_control = open->len && open->data[open->len - 1];
    g_byte_array_set_size(open, open->len - (open->len > 0));
    return is_control;
}

static void follow_token(struct context *context, const struct preprocessed *reader)
{
    const int kind = reader->token.kind;
    if (kind == '(')
        g_byte_array_append(context->parentheses, &(guint8){ context->is_control }, 1);
    else if (kind == '{')
        context->blocks += context->blocks || !(context->is_namespace || context->is_linkage);
    else if (kind == '}')
        context->blocks -= context->blocks > 0;

    const bool ends_statement = aicpu_kind_ends_statement(kind);
    const bool ends_attribute = kind == ']' && context->last_kind == ']';
    context->last_kind = kind;
    context->starts_statement = ends_statement || ends_attribute || kind == ':' ||
                                (kind == ')' && closes_control(context)) ||
                                IS_ONE_OF(reader, "else", "do", "__extension__");
    context->is_control = IS_ONE_OF(reader, "if", "while", "for", "switch") ||
                          (context->is_control && preprocessed_is(reader, "constexpr"));
    context->is_namespace =
        preprocessed_is(reader, "namespace") || (context->is_namespace && !ends_statement);
    context->is_linkage =
        preprocessed_is(reader, "extern") || (context->is_linkage && kind == AICPU_TOKEN_LITERAL);
    context->is_register =
        preprocessed_is(reader, "register") || (context->is_register && !ends_statement);
}

/* Copies the text up to `start`, and skips it from there to `end`. Returns where to append. */
static GString *replace(struct translator *translator, size_t start, size_t end)
{
    if (!translator->out)
        translator->out = g_string_sized_new(translator->text->len);
    g_string_append_len(translator->out, translator->text->str + translator->copied,
                        (gssize)(start - translator->copied));
    translator->copied = end;
    return translator->out;
}

/* The replacement is marked as a system header's, so that it draws no warnings. */
static void emulate(struct translator *translator, const struct asm_statement *statement,
                    const GArray *instructions)
{
    const char *text = translator->text->str;
    struct source_line line = statement->first_line;
    line.is_system = true;
    GString *out = replace(translator, statement->start, statement->end);
    preprocessed_append_marker(out, text, line);
    if (translator->context.blocks) {
        arm_emulate(out, statement, instructions);
    } else {
        g_autofree char *place = g_strdup_printf("%.*s:%u", MAX((int)line.file.length - 2, 0),
                                                 text + line.file.offset + 1, line.number);
        arm_emulate_declaration(out, instructions, place);
    }
    preprocessed_append_marker(out, text, statement->last_line);
}

static void show_barrier(struct translator *translator, const struct asm_statement *statement,
                         const GArray *instructions)
{
    for (guint i = 0; i < instructions->len && translator->context.blocks; i++) {
        if (g_array_index(instructions, struct arm_instruction, i).operation != ARM_DATA_BARRIER)
            continue;
        g_string_append(replace(translator, statement->start, statement->start),
                        "do { aicpu_abi_store_barrier(); ");
        g_string_append(replace(translator, statement->end, statement->end), "; } while (0)");
        return;
    }
}

/* The keyword also gives a symbol or a register to a declaration: `register long n asm("x8")`. Such
 * a register is dropped, so that the user reads the refusal of the instruction that needs it. */
static void translate_label(struct translator *translator, const struct asm_statement *label)
{
    if (translator->mode != ARM_ASSEMBLY_EMULATE || !translator->context.is_register ||
        !g_regex_match_simple("^[xwvqds]\\d\\d?$", label->template, G_REGEX_RAW, 0))
        return;
    preprocessed_append_marker(replace(translator, label->start, label->end), translator->text->str,
                               label->last_line);
}

static void translate_assembly(struct translator *translator)
{
    struct asm_statement *statement = asm_statement_read(&translator->reader);
    if (!statement)
        return;
    if (translator->context.starts_statement) {
        g_autoptr(GArray) instructions = arm_instructions_of(statement);
        if (translator->mode == ARM_ASSEMBLY_SHOW_BARRIERS)
            show_barrier(translator, statement, instructions);
        else if (arm_is_aarch64(statement, instructions, translator->may_be_intel))
            emulate(translator, statement, instructions);
    } else {
        translate_label(translator, statement);
    }
    asm_statement_free(statement);
    translator->context.starts_statement = false;
}

GString *arm_translate_assembly(const GString *preprocessed, enum arm_assembly_mode mode,
                                bool may_be_intel)
{
    g_autoptr(GByteArray) parentheses = g_byte_array_new();
    struct translator translator = {
        .mode = mode,
        .may_be_intel = may_be_intel,
        .text = preprocessed,
        .reader = preprocessed_start(preprocessed->str, preprocessed->len),
        .context = { .starts_statement = true, .parentheses = parentheses },
    };
    struct preprocessed *reader = &translator.reader;
    for (; reader->token.kind != AICPU_TOKEN_END; preprocessed_next(reader)) {
        if (asm_is_keyword(reader))
            translate_assembly(&translator);
        else
            follow_token(&translator.context, reader);
    }
    if (translator.out)
        replace(&translator, preprocessed->len, preprocessed->len);
    return translator.out;
}
