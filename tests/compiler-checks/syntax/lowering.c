#include "lowering.h"

static unsigned count_lines(const char *text, size_t size)
{
    return aicpu_position_of(text, size, size).line;
}

static const char *check(const struct aicpu_rewrite *rewrite, const char *text, size_t size,
                         const GString *result)
{
    if (count_lines(text, size) != count_lines(result->str, result->len))
        return "the line count has changed";
    size_t previous = 0;
    for (size_t i = 0; i <= result->len; i++) {
        const size_t original = aicpu_rewrite_original_offset(rewrite, i);
        if (original < previous || original > size)
            return "offsets map back out of order";
        previous = original;
    }
    for (guint i = 0; i < rewrite->diagnostics->len; i++)
        if (g_array_index(rewrite->diagnostics, struct aicpu_diagnostic, i).offset >= size)
            return "a diagnostic lies outside the text";
    return NULL;
}

struct lowering lower(const char *text, size_t size, bool is_device)
{
    struct aicpu_token_file *file = aicpu_token_file_new(text, size);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_add(files, file);
    struct aicpu_names *names = aicpu_names_new(files);
    struct aicpu_rewrite *rewrite = aicpu_rewrite_new(file, names, is_device);

    struct lowering result = { .text = aicpu_rewrite_apply(rewrite, text, size) };
    result.broken = check(rewrite, text, size, result.text);
    if (rewrite->diagnostics->len)
        result.first_fault =
            g_array_index(rewrite->diagnostics, struct aicpu_diagnostic, 0).message;
    aicpu_rewrite_free(rewrite);
    aicpu_names_free(names);
    aicpu_token_file_free(file);
    return result;
}

void lowering_clear(struct lowering *lowering)
{
    g_string_free(lowering->text, true);
}
