/* variables.h: records which variables and members a function changes, or takes the address of. */
#ifndef AICPU_REUSE_EXTRACT_VARIABLES_H
#define AICPU_REUSE_EXTRACT_VARIABLES_H

#include "ast/cursor.h"

struct variable {
    CXCursor declaration;
    const char *key;
    bool is_local;
    bool is_changed;
    bool has_escaped; /* a pointer or a reference leads to it */
};

GHashTable *variables_survey(CXCursor function);
struct variable *variables_find(GHashTable *variables, CXCursor declaration);

/* Whether it has one value for all of its life. */
bool variable_is_fixed(const struct variable *variable);

bool cursor_is_variable(CXCursor declaration);

/* Whether it is =, +=, ++ or the like, of a built-in type. */
bool cursor_is_update(CXCursor expression);

#endif
