/* errors.h: the C++ errors that libclang has found in the user's code. */
#ifndef AICPU_AST_ERRORS_H
#define AICPU_AST_ERRORS_H

#include "ast/parse.h"

/* Adds the C++ errors, except those on the lines in `ignored_lines` (see aicpu_place_key). Returns
 * whether an included file is missing. In that case only the missing files are added. */
bool aicpu_parse_add_errors(const struct aicpu_parse *parse, GHashTable *ignored_lines,
                            GArray *errors);

/* Returns the errors as a compiler prints them. The text is empty if there are none. */
char *aicpu_parse_log(const struct aicpu_parse *parse);

#endif
