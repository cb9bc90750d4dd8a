/* rules.h: applies the rules to one parsed file, and collects its findings and its facts. */
#ifndef AICPU_RULES_RULES_H
#define AICPU_RULES_RULES_H

#include "ast/parse.h"
#include "findings/facts.h"

struct aicpu_results {
    const bool *is_disabled; /* for each rule: whether the caller will drop its findings */
    GArray *findings;
    GArray *errors; /* C++ errors and missing files, which may have hidden findings */
    GArray *facts;
    bool lacks_input; /* a file or an include */
};

void aicpu_results_init(struct aicpu_results *results, const bool *is_disabled);
void aicpu_results_clear(struct aicpu_results *results);

void aicpu_apply_rules(const struct aicpu_parse *parse, struct aicpu_results *results);

#endif
