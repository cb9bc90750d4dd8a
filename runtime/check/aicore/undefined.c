/* undefined.c: the hooks through which an AI Core learns of undefined data, and reports it. */
#include "check/detect/undefined.h"

#include <stdio.h>

#include "check/aicore/aicore.h"
#include "check/order/thread.h"
#include "check/report/finding.h"
#include "check/report/report.h"
#include "check/shadow/causes.h"

#define RECENT_BITS 6

/* A right kernel makes padding in its inner loop, so a repeat must take no lock. */
static aicpu_cause cause_of(enum aicpu_cause_kind kind, const char *what,
                            struct aicpu_core_call call)
{
    static _Thread_local struct recent {
        uint64_t key;
        aicpu_cause cause;
    } recent[1 << RECENT_BITS];
    const uint64_t key =
        check_origin_key(call.code, check_self.thread->context) * CHECK_MIX + (uintptr_t)what;
    struct recent *slot = &recent[key * CHECK_MIX >> (64 - RECENT_BITS)];
    if (slot->key == key)
        return slot->cause;
    CHECK_LOCKED
    {
        const struct check_access access = { .code = call.code };
        struct check_cause cause = { check_access_record_of(&access).origin, .kind = kind };
        CHECK_PRINT(cause.call, "%s", call.name);
        CHECK_PRINT(cause.what, "%s", what);
        *slot = (struct recent){ key, check_cause_number(&cause) };
    }
    return slot->cause;
}

static void uses(const struct aicpu_undefined_use *use, struct aicpu_core_call call)
{
    CHECK_LOCKED
    {
        const struct check_access_record record =
            check_access_record_of(&(struct check_access){ .code = call.code });
        check_report_undefined(use, &record, 0);
    }
}

void check_observe_undefined(struct aicpu_aicore_hooks *hooks)
{
    hooks->undefined = (struct aicpu_undefined_hooks){
        cause_of, check_undefined_may_hold, check_undefined_loads, check_undefined_stores, uses,
    };
}
