/* formats.h: a verdict, for other programs to read. */
#ifndef AICPU_LINT_FORMATS_H
#define AICPU_LINT_FORMATS_H

#include <jansson.h>

#include "rules/rules.h"

json_t *verdict_as_json(const struct aicpu_verdict *verdict);
json_t *verdict_as_sarif(const struct aicpu_verdict *verdict);

#endif
