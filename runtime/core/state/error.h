/* error.h: why a call failed, for aclrtGetLastError and aclGetRecentErrMsg. */
#ifndef AICPU_CORE_STATE_ERROR_H
#define AICPU_CORE_STATE_ERROR_H

#include <acl/acl_base.h>
#include <stdbool.h>

#define AICPU_MESSAGE_SIZE 2048

/* Records the cause and the cure for the call that this thread is in. */
__attribute__((cold, format(printf, 3, 4))) void aicpu_error_record(aclError code, bool is_misuse,
                                                                    const char *format, ...);

/* The same, yielding the code: for the caller's mistake, and for what a right program may meet. */
#define aicpu_fail(code, ...) (aicpu_error_record(code, true, __VA_ARGS__), (code))
#define aicpu_fail_expected(code, ...) (aicpu_error_record(code, false, __VA_ARGS__), (code))

/* For the failure of a task, which has been reported already. */
#define aicpu_error_relay(code, text) aicpu_error_record(code, false, "%s", text)

#define aicpu_fail_no_memory(what)                                                                 \
    aicpu_fail_expected(ACL_ERROR_RT_MEMORY_ALLOCATION, "the host has no memory left for %s", what)

/* Passes a recorded failure up. */
#define AICPU_TRY(call)                                                                            \
    do {                                                                                           \
        const aclError tried = (call);                                                             \
        if (__builtin_expect(tried != ACL_SUCCESS, 0))                                             \
            return tried;                                                                          \
    } while (0)

/* The text that this thread recorded last. */
const char *aicpu_error_latest(void);

/* Takes the messages so far, newest first; NULL if none. Valid until this thread takes again. */
const char *aicpu_error_take_messages(void);

/* Whether all threads' messages go to one log. */
void aicpu_error_share_messages(bool shared);

#endif
