/* types.h: makes a file's table of types, as findings/layout/layout.h describes it. */
#ifndef AICPU_RULES_TYPES_H
#define AICPU_RULES_TYPES_H

#include "ast/parse.h"

struct type_table;

struct type_table *type_table_new(const struct aicpu_parse *parse);
void type_table_free(struct type_table *table);

/* Returns the type's index. */
unsigned type_table_add(struct type_table *table, CXType type);

/* The table of the types that were added, and of all that they lead to, as interned JSON. */
const char *type_table_encode(struct type_table *table);

#endif
