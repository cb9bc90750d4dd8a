/* lacking.h: finds those of libclang's errors that are about something that aicpu lacks. */
#ifndef AICPU_AST_LACKING_H
#define AICPU_AST_LACKING_H

#include "ast/parse.h"

/* Adds one error for each thing that is lacking, at its first use, and returns whether there is
 * any. After a missing header, `only_headers` leaves out the names that it may have declared. */
bool aicpu_parse_add_lacking(const struct aicpu_parse *parse, bool only_headers, GArray *errors);

#endif
