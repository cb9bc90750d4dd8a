/* rules.h: applies the qualifier rules to one file. */
#ifndef AICPU_RULES_RULES_H
#define AICPU_RULES_RULES_H

#include "ast/parse.h"
#include "findings/facts.h"

struct aicpu_verdict {
    const bool *is_disabled; /* for each rule: whether the caller will drop its findings */
    GArray *findings;
    GArray *errors; /* findings too, of what kept the rules from seeing everything */
    GArray *facts;
    bool lacks_input; /* a file or an include */
};

void aicpu_verdict_init(struct aicpu_verdict *verdict, const bool *is_disabled);
void aicpu_verdict_clear(struct aicpu_verdict *verdict);

void aicpu_apply_rules(const struct aicpu_parse *parse, struct aicpu_verdict *verdict);

#endif
