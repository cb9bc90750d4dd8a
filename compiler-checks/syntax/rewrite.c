#include <string.h>

#include "syntax/passes.h"

void aicpu_rewrite_replace(struct aicpu_rewrite *rewrite, size_t offset, size_t length,
                           const char *replacement)
{
    const struct aicpu_edit edit = { .offset = offset,
                                     .length = length,
                                     .replacement = g_strdup(replacement),
                                     .replacement_length = strlen(replacement) };
    g_array_append_val(rewrite->edits, edit);
}

static void replace_with_token(struct aicpu_rewrite *rewrite, const char *text,
                               const struct aicpu_token *old, const struct aicpu_token *new)
{
    const struct aicpu_edit edit = { .offset = old->offset,
                                     .length = old->length,
                                     .replacement = g_memdup2(text + new->offset, new->length),
                                     .replacement_length = new->length };
    g_array_append_val(rewrite->edits, edit);
}

/* The dialect declares an instance with `template extern`; C++ has the words the other way. */
static void swap_template_extern(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens)
{
    for (size_t i = 0; i < tokens->count; i++) {
        if (aicpu_tokens_is(tokens, i, "template") && aicpu_tokens_is(tokens, i + 1, "extern")) {
            replace_with_token(rewrite, tokens->text, &tokens->at[i], &tokens->at[i + 1]);
            replace_with_token(rewrite, tokens->text, &tokens->at[i + 1], &tokens->at[i]);
        }
    }
}

/* A device file exports its kernels and nothing else. Kernels are marked by their visibility, and
 * the user's own visibility attribute would clash with that mark, so it is blanked out. */
static void drop_visibility(struct aicpu_rewrite *rewrite, const struct aicpu_tokens *tokens)
{
    for (size_t i = 0; i < tokens->count; i++) {
        const int before = aicpu_tokens_kind(tokens, i - 1);
        if (!(aicpu_tokens_is(tokens, i, "visibility") ||
              aicpu_tokens_is(tokens, i, "__visibility__")) ||
            before != '(' || !aicpu_tokens_is(tokens, i - 3, "__attribute__") ||
            aicpu_tokens_kind(tokens, i + 2) != AICPU_TOKEN_LITERAL ||
            aicpu_tokens_kind(tokens, i + 3) != ')')
            continue;
        const size_t start = tokens->at[i].offset;
        const size_t length = tokens->at[i + 3].offset + tokens->at[i + 3].length - start;
        g_autofree char *blanks = g_strnfill(length, ' ');
        if (aicpu_tokens_kind(tokens, i + 1) == '(' &&
            !memchr(tokens->text + start, '\n', length) &&
            !memchr(tokens->text + start, '\r', length))
            aicpu_rewrite_replace(rewrite, start, length, blanks);
    }
}

static void run_passes(struct aicpu_rewrite *rewrite, struct aicpu_tokens tokens,
                       const struct aicpu_names *names, bool is_device)
{
    aicpu_lower_launches(rewrite, &tokens, names);
    swap_template_extern(rewrite, &tokens);
    if (is_device) {
        aicpu_add_kernel_returns(rewrite, &tokens, names);
        drop_visibility(rewrite, &tokens);
    } else if (aicpu_names_have_aicore_code(names)) {
        aicpu_rewrite_aicore_spellings(rewrite, &tokens);
        aicpu_rewrite_aicore_functions(rewrite, &tokens, names);
    }
}

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

/* An insertion goes before a replacement at the same place. */
static int compare_edits(const void *left, const void *right)
{
    const struct aicpu_edit *a = left;
    const struct aicpu_edit *b = right;
    return a->offset != b->offset ? compare_sizes(a->offset, b->offset)
                                  : compare_sizes(a->length, b->length);
}

static int compare_diagnostics(const void *left, const void *right)
{
    const struct aicpu_diagnostic *a = left;
    const struct aicpu_diagnostic *b = right;
    return compare_sizes(a->offset, b->offset);
}

static void clear_edit(void *edit)
{
    g_free(((struct aicpu_edit *)edit)->replacement);
}

struct aicpu_rewrite *aicpu_rewrite_new(const struct aicpu_token_file *file,
                                        const struct aicpu_names *names, bool is_device)
{
    struct aicpu_rewrite *rewrite = g_new(struct aicpu_rewrite, 1);
    rewrite->edits = g_array_new(false, false, sizeof(struct aicpu_edit));
    rewrite->diagnostics = g_array_new(false, false, sizeof(struct aicpu_diagnostic));
    g_array_set_clear_func(rewrite->edits, clear_edit);

    run_passes(rewrite, aicpu_token_file_code(file), names, is_device);
    for (size_t i = 0; i < file->macros->len; i++)
        run_passes(rewrite, aicpu_token_file_macro_body(file, i), names, is_device);

    g_array_sort(rewrite->edits, compare_edits);
    g_array_sort(rewrite->diagnostics, compare_diagnostics);
    size_t added = 0;
    size_t removed = 0;
    for (size_t i = 0; i < rewrite->edits->len; i++) {
        struct aicpu_edit *edit = &g_array_index(rewrite->edits, struct aicpu_edit, i);
        edit->new_offset = edit->offset + added - removed;
        added += edit->replacement_length;
        removed += edit->length;
    }
    return rewrite;
}

void aicpu_rewrite_free(struct aicpu_rewrite *rewrite)
{
    g_array_unref(rewrite->edits);
    g_array_unref(rewrite->diagnostics);
    g_free(rewrite);
}

GString *aicpu_rewrite_apply(const struct aicpu_rewrite *rewrite, const char *text, size_t size)
{
    GString *result = g_string_sized_new(size);
    size_t copied = 0;
    for (size_t i = 0; i < rewrite->edits->len; i++) {
        const struct aicpu_edit *edit = &g_array_index(rewrite->edits, struct aicpu_edit, i);
        g_assert(copied <= edit->offset);
        g_string_append_len(result, text + copied, (gssize)(edit->offset - copied));
        g_string_append_len(result, edit->replacement, (gssize)edit->replacement_length);
        copied = edit->offset + edit->length;
    }
    return g_string_append_len(result, text + copied, (gssize)(size - copied));
}

size_t aicpu_rewrite_original_offset(const struct aicpu_rewrite *rewrite, size_t offset)
{
    const struct aicpu_edit *edits = (const void *)rewrite->edits->data;
    size_t started = 0;
    for (size_t end = rewrite->edits->len; started < end;) {
        const size_t middle = started + (end - started) / 2;
        if (edits[middle].new_offset <= offset)
            started = middle + 1;
        else
            end = middle;
    }
    if (!started)
        return offset;

    const struct aicpu_edit *edit = &edits[started - 1];
    const size_t new_end = edit->new_offset + edit->replacement_length;
    return offset < new_end ? edit->offset : edit->offset + edit->length + (offset - new_end);
}
