/* causes.h: the table that says what each aicpu_cause stands for. It needs the lock. */
#ifndef AICPU_CHECK_SHADOW_CAUSES_H
#define AICPU_CHECK_SHADOW_CAUSES_H

#include "check/order/access_record.h"
#include "core/undefined_hooks.h"

#define CHECK_NAME_SIZE 48

/* It has no padding, so that it can be compared as bytes. The names are copies, because their
 * library may be unloaded. */
struct check_cause {
    const struct check_origin *origin;     /* of the call in which the data became undefined */
    const struct aicpu_site *allocated_at; /* for a cause in global memory */
    const struct check_origin *stored_at;  /* the latest store to global memory, or NULL */
    uint32_t kind;                         /* an enum aicpu_cause_kind */
    uint32_t has_spoilt;                   /* that store was atomic, and its target was defined */
    char call[CHECK_NAME_SIZE], what[CHECK_NAME_SIZE];
};

/* Equal causes get the same number. When the numbers run out, this returns 0, and the data counts
 * as defined. */
aicpu_cause check_cause_number(const struct check_cause *cause);

const struct check_cause *check_cause(aicpu_cause number);

#endif
