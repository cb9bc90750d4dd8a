#include "frontend/string_list.h"

#include "frontend/error.h"

GPtrArray *aicpu_strings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void aicpu_strings_add_array(GPtrArray *words, const char *const *array, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(words, g_strdup(array[i]));
}

void aicpu_strings_extend(GPtrArray *words, const GPtrArray *more)
{
    aicpu_strings_add_array(words, (const char *const *)more->pdata, more->len);
}

bool aicpu_strings_split(GPtrArray *words, const char *text, const char *origin, GError **error)
{
    g_autofree char *line = g_strdelimit(g_strdup(text), "\r", ' ');
    g_auto(GStrv) array = NULL;
    g_autoptr(GError) cause = NULL;
    int count = 0;
    if (g_shell_parse_argv(line, &count, &array, &cause))
        aicpu_strings_add_array(words, (const char *const *)array, (size_t)count);
    else if (cause->code != G_SHELL_ERROR_EMPTY_STRING)
        return aicpu_refuse(error, "%s has an unclosed quote, or ends with a backslash", origin);
    return true;
}
