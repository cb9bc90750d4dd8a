/* host_branch.c: works on tokens, without preprocessing. A host function is one whose head has
 * neither a qualifier of device code nor constexpr. It depends on a condition if it lies under it,
 * holds it, or names a macro or a variable that is defined under it. */
#include "driver/upgrade/host_branch.h"

#include <string.h>

#include "driver/base/messages.h"

#define ARCH "__NPU_ARCH__"

/* An #if and its other branches, up to the #endif. */
struct group {
    size_t test;     /* the offset of its first condition on the architecture, or 0 */
    bool is_guarded; /* it, or a group around it, asks which pass this is */
    int depth;       /* the depth of a function's braces at the #if */
};

/* What is defined under a condition on the architecture, and where that condition is. */
struct definition {
    const char *name; /* interned; null for host code itself */
    const struct aicpu_source *source;
    size_t test;
};

struct walk {
    const struct aicpu_names *names;
    GHashTable *host_words; /* the interned identifiers in the bodies of host functions */
    GArray *definitions;

    const struct aicpu_source *source;
    const struct aicpu_token_file *file;
    GArray *groups; /* those that are open */
    guint macros_seen;
    int depth;   /* of the braces of a function's body; 0 outside one */
    int nesting; /* of the brackets in a declaration */
    struct head {
        bool has_parameters, has_value, is_device, is_template;
    } head; /* of the declaration, or of the function whose body this is */
};

static const char *spell(const struct walk *walk, const struct aicpu_token *token)
{
    g_autofree char *word = aicpu_token_spelling(walk->file->text, token);
    return g_intern_string(word);
}

static struct group *innermost(const struct walk *walk)
{
    return &g_array_index(walk->groups, struct group, walk->groups->len - 1);
}

static void note_definition(const struct walk *walk, const char *name)
{
    const struct definition definition = { name, walk->source, innermost(walk)->test };
    if (definition.test)
        g_array_append_val(walk->definitions, definition);
}

static void read_condition(const struct walk *walk, const struct aicpu_token *directive)
{
    struct aicpu_lexer lexer = { walk->file->text, walk->file->size,
                                 (size_t)directive->offset + directive->length };
    g_autoptr(GString) words = g_string_new(spell(walk, directive));
    for (struct aicpu_token token; !(token = aicpu_lexer_next(&lexer)).starts_line;)
        if (token.kind == AICPU_TOKEN_WORD)
            g_string_append_printf(words, " %s", spell(walk, &token));

    struct group *group = innermost(walk);
    group->is_guarded |= strstr(words->str, "def " ARCH) || strstr(words->str, "defined " ARCH) ||
                         strstr(words->str, "__CCE_") || strstr(words->str, "__DAV_");
    if (group->is_guarded)
        group->test = 0;
    else if (!group->test && strstr(words->str, ARCH))
        group->test = directive->offset;
}

static void read_directive(struct walk *walk, const struct aicpu_token *directive)
{
    for (const GArray *macros = walk->file->macros; walk->macros_seen < macros->len;
         walk->macros_seen++) {
        const struct aicpu_token *name =
            &g_array_index(macros, struct aicpu_macro, walk->macros_seen).name;
        if (name->offset > directive->offset)
            break;
        note_definition(walk, spell(walk, name));
    }
    if (directive->kind == AICPU_TOKEN_IF) {
        struct group group = *innermost(walk);
        group.depth = walk->depth;
        g_array_append_val(walk->groups, group);
    }
    if (walk->groups->len == 1)
        return;
    if (directive->kind == AICPU_TOKEN_ENDIF) {
        g_array_set_size(walk->groups, walk->groups->len - 1);
        return;
    }
    /* Each branch may open a brace that only one of them closes. */
    walk->depth = innermost(walk)->depth;
    read_condition(walk, directive);
}

static void read_in_body(struct walk *walk, const struct aicpu_token *token)
{
    walk->depth += (token->kind == '{') - (token->kind == '}');
    if (!walk->head.is_device && token->kind == AICPU_TOKEN_WORD && !innermost(walk)->is_guarded) {
        g_hash_table_add(walk->host_words, (void *)spell(walk, token));
        note_definition(walk, NULL);
    }
    if (!walk->depth)
        walk->head = (struct head){ 0 };
}

static void read_in_declaration(struct walk *walk, const struct aicpu_tokens *code, size_t i)
{
    const int kind = code->at[i].kind;
    struct head *head = &walk->head;
    if (kind == '{' && head->has_parameters && !head->has_value) {
        walk->depth = 1;
    } else if (aicpu_kind_ends_statement(kind)) {
        *head = (struct head){ 0 };
        walk->nesting = 0;
    } else if (kind == '(' || (kind == ')' && walk->nesting)) {
        walk->nesting += kind == '(' ? 1 : -1;
        head->has_parameters = true;
    } else if (kind == '=' && !walk->nesting && !head->has_value && !head->is_template) {
        head->has_value = true;
        if (aicpu_tokens_kind(code, i - 1) == AICPU_TOKEN_WORD)
            note_definition(walk, spell(walk, &code->at[i - 1]));
    } else {
        head->is_template |= aicpu_tokens_is(code, i, "template");
        head->is_device |=
            aicpu_names_qualifiers(walk->names, code, i) || aicpu_tokens_is(code, i, "constexpr");
    }
}

static void read_file(struct walk walk)
{
    g_autoptr(GArray) groups = g_array_new(false, true, sizeof(struct group));
    walk.groups = g_array_set_size(groups, 1);
    const struct aicpu_tokens code = aicpu_token_file_code(walk.file);
    for (size_t i = 0; i < code.count; i++) {
        if (code.at[i].kind >= AICPU_TOKEN_IF)
            read_directive(&walk, &code.at[i]);
        else if (walk.depth)
            read_in_body(&walk, &code.at[i]);
        else
            read_in_declaration(&walk, &code, i);
    }
}

/* Warns of the first such condition. One is enough, because one flag restores them all. */
static void report_first(const struct walk *walk, unsigned arch)
{
    for (guint i = 0; i < walk->definitions->len; i++) {
        const struct definition *each = &g_array_index(walk->definitions, struct definition, i);
        if (each->name && !g_hash_table_contains(walk->host_words, each->name))
            continue;
        report("warning",
               "%s:%u: host code depends on this test of " ARCH ", which sees 0 there, as with the "
               "vendor's compiler; an earlier version of aicpu defined the macro for the host too, "
               "and -D" ARCH "=%u does so again",
               each->source->path,
               aicpu_position_of(each->source->text, each->source->size, each->test).line, arch);
        return;
    }
}

static bool may_apply(const struct build *build, const struct job *job)
{
    if (job->input->language != AICPU_LANGUAGE_HOST || job->host_has_device_macros ||
        build->options->hides_warnings || build->options->goal == AICPU_GOAL_PREPROCESS)
        return false;
    for (guint i = 0; i < build->options->definitions->len; i++)
        if (g_str_has_prefix(build->options->definitions->pdata[i], ARCH))
            return false;
    for (guint i = 0; i < job->unit->sources->len; i++)
        if (strstr(((const struct aicpu_source *)job->unit->sources->pdata[i])->text, ARCH))
            return true;
    return false;
}

void host_branch_warn(const struct build *build, const struct job *job)
{
    if (!may_apply(build, job))
        return;
    const GPtrArray *sources = job->unit->sources;
    g_autoptr(GPtrArray) files =
        g_ptr_array_new_with_free_func((GDestroyNotify)aicpu_token_file_free);
    for (guint i = 0; i < sources->len; i++) {
        const struct aicpu_source *source = sources->pdata[i];
        g_ptr_array_add(files, aicpu_token_file_new(source->text, source->size));
    }
    struct aicpu_names *names = aicpu_names_new(files);
    g_autoptr(GHashTable) host_words = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) definitions = g_array_new(false, false, sizeof(struct definition));
    struct walk walk = { .names = names, .host_words = host_words, .definitions = definitions };
    for (guint i = 0; i < sources->len; i++) {
        walk.source = sources->pdata[i];
        walk.file = files->pdata[i];
        if (!walk.source->is_own_header)
            read_file(walk);
    }
    report_first(&walk, build->options->npu_arch);
    aicpu_names_free(names);
}
