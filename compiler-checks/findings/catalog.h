/* catalog.h: the list of all rules of aicpu-lint, with their texts. The ids are public, and never
 * change. */
#ifndef AICPU_FINDINGS_CATALOG_H
#define AICPU_FINDINGS_CATALOG_H

#include <stdbool.h>

enum aicpu_rule_id {
    AICPU_RULE_MISSING_GLOBAL,
    AICPU_RULE_MISSING_AICPU,
    AICPU_RULE_VOID_RETURN,
    AICPU_RULE_PARAM_COUNT,
    AICPU_RULE_PARAM_NOT_POINTER,
    AICPU_RULE_MEMBER_KERNEL,
    AICPU_RULE_ANONYMOUS_NAMESPACE,
    AICPU_RULE_HOST_DEFINITION,
    AICPU_RULE_MISSING_EXTERN,
    AICPU_RULE_DIRECT_CALL,
    AICPU_RULE_DEVICE_CALL,
    AICPU_RULE_LAUNCH_MISSING_SIZE,
    AICPU_RULE_LAUNCH_RESULT_USED,
    AICPU_RULE_LAUNCH_BLOCKS,
    AICPU_RULE_LAUNCH_RESERVED,
    AICPU_RULE_LAUNCH_SIZE,
    AICPU_RULE_SIGNATURE_MISMATCH,
    AICPU_RULE_MISSING_INSTANTIATION,
    AICPU_RULE_LAYOUT_MISMATCH,
    AICPU_RULE_CORE_RESULT,
    AICPU_RULE_CORE_KIND,
    AICPU_RULE_CORE_PARAM,
    AICPU_RULE_CORE_CALL,
    AICPU_RULE_CORE_UNSUPPORTED,
    AICPU_RULE_ADDRESS_SPACE,
    AICPU_RULE_CORE_HOST_USE,
    AICPU_RULE_COUNT
};

struct aicpu_rule {
    const char *id;
    bool is_warning;
    const char *summary;
    const char *hint;
    const char *explanation;
};

extern const struct aicpu_rule aicpu_rules[AICPU_RULE_COUNT];

/* Null if no rule has that id. */
const struct aicpu_rule *aicpu_rule_find(const char *id);

#endif
