/* string_list.h: lists of owned strings, such as command lines. */
#ifndef AICPU_FRONTEND_STRING_LIST_H
#define AICPU_FRONTEND_STRING_LIST_H

#include <glib.h>
#include <stdbool.h>

GPtrArray *aicpu_strings_new(void);
void aicpu_strings_add_array(GPtrArray *words, const char *const *array, size_t count);
void aicpu_strings_extend(GPtrArray *words, const GPtrArray *more);

/* Copies each of its arguments to the end of the list. */
#define aicpu_strings_add(words, ...)                                                              \
    aicpu_strings_add_array(words, (const char *const[]){ __VA_ARGS__ },                           \
                            sizeof((const char *const[]){ __VA_ARGS__ }) / sizeof(const char *))

/* Splits at blanks, with the shell's quoting and none of its expansions. `origin` names the text
 * in an error. */
bool aicpu_strings_split(GPtrArray *words, const char *text, const char *origin, GError **error);

#endif
