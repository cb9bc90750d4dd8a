#include "editor/context.h"

#include <string.h>

#include "frontend/string_list.h"

/* Returns the first #include of the source, or null if it comes from the command line. */
static const struct aicpu_reference *first_reference(const struct aicpu_unit *unit,
                                                     const struct aicpu_source *source)
{
    for (guint i = 0; i < unit->references->len; i++) {
        const struct aicpu_reference *reference =
            &g_array_index(unit->references, struct aicpu_reference, i);
        if (reference->source == source)
            return reference->includer ? reference : NULL;
    }
    return NULL;
}

static const struct aicpu_reference *
reference_at(const struct aicpu_unit *unit, const struct aicpu_source *includer, size_t offset)
{
    for (guint i = 0; i < unit->references->len; i++) {
        const struct aicpu_reference *reference =
            &g_array_index(unit->references, struct aicpu_reference, i);
        if (reference->includer == includer && reference->offset == offset)
            return reference;
    }
    return NULL;
}

/* Whether the compiler has read the offset `from` whenever it reads `to`. That is so unless the
 * branch of an #if that holds `from` ends between them. */
static bool is_on_the_way(const struct aicpu_token_file *file, size_t from, size_t to)
{
    const struct aicpu_tokens code = aicpu_token_file_code(file);
    int depth = 0;
    for (size_t i = 0; i < code.count && code.at[i].offset < to; i++) {
        const int kind = code.at[i].kind;
        if (code.at[i].offset < from || kind < AICPU_TOKEN_IF)
            continue;
        if (kind != AICPU_TOKEN_IF && !depth)
            return false;
        depth += (kind == AICPU_TOKEN_IF) - (kind == AICPU_TOKEN_ENDIF);
    }
    return true;
}

/* A header that is missing would be an error in every file that has it in its context. So of those
 * outside the unit, we take only aicpu's and the standard ones. */
static bool is_sure_to_exist(const struct aicpu_installation *installation, const char *name)
{
    g_autofree char *for_host = g_build_filename(installation->headers, name, NULL);
    g_autofree char *for_device = g_build_filename(installation->headers, "device", name, NULL);
    return g_regex_match_simple("^([a-z_]+|(std(def|int|io|lib)|string|math)\\.h)$", name,
                                G_REGEX_RAW, 0) ||
           g_file_test(for_host, G_FILE_TEST_IS_REGULAR) ||
           g_file_test(for_device, G_FILE_TEST_IS_REGULAR);
}

static void add_include(GPtrArray *flags, const struct aicpu_installation *installation,
                        const struct aicpu_unit *unit, const struct aicpu_source *includer,
                        const struct aicpu_token *operand)
{
    const struct aicpu_reference *known = reference_at(unit, includer, operand->offset);
    g_autofree char *name =
        known ? g_canonicalize_filename(known->path, NULL)
              : g_strndup(includer->text + operand->offset + 1, MAX(operand->length, 2) - 2);
    if (known || is_sure_to_exist(installation, name))
        aicpu_strings_add(flags, "-include", name);
}

/* A source's first includer was read before it, so the recursion ends. */
void context_add_flags(GPtrArray *flags, const struct aicpu_installation *installation,
                       const struct aicpu_unit *unit, const struct aicpu_source *header)
{
    const struct aicpu_reference *reference = first_reference(unit, header);
    if (!reference)
        return;
    const struct aicpu_source *includer = reference->includer;
    context_add_flags(flags, installation, unit, includer);

    struct aicpu_token_file *file = aicpu_token_file_new(includer->text, includer->size);
    for (guint i = 0; i < file->includes->len; i++) {
        const struct aicpu_token *operand =
            &g_array_index(file->includes, struct aicpu_include, i).operand;
        if (operand->kind == AICPU_TOKEN_HEADER_NAME && operand->offset < reference->offset &&
            is_on_the_way(file, operand->offset, reference->offset))
            add_include(flags, installation, unit, includer, operand);
    }
    aicpu_token_file_free(file);
}
