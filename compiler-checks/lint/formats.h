/* formats.h: the linter's results as JSON and as SARIF, for other programs to read. */
#ifndef AICPU_LINT_FORMATS_H
#define AICPU_LINT_FORMATS_H

#include <jansson.h>

#include "rules/rules.h"

json_t *results_as_json(const struct aicpu_results *results);
json_t *results_as_sarif(const struct aicpu_results *results);

#endif
