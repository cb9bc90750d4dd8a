/* notify.c: ordering streams with notifies, and with words of memory. */
#include "acl/order.h"
#include "core/memory/memory.h"
#include "core/stream/value_wait.h"

aclError aclrtCreateNotify(aclrtNotify *notify, uint64_t flag)
{
    AICPU_ENTER();
    if (flag > ACL_NOTIFY_DEVICE_USE_ONLY)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the flag is %ju; pass ACL_NOTIFY_DEFAULT",
                          (uintmax_t)flag);
    return aicpu_order_create(notify, (struct aicpu_event_traits){ .kind = AICPU_EVENT_NOTIFY });
}

aclError aclrtDestroyNotify(aclrtNotify notify)
{
    AICPU_ENTER_TO_ALLOCATE();
    return aicpu_event_destroy(&aicpu_notifies, notify);
}

aclError aclrtGetNotifyId(aclrtNotify notify, uint32_t *id)
{
    AICPU_ENTER_ANYWHERE();
    return aicpu_order_id(&aicpu_notifies, notify, id);
}

static aclError act(aclrtNotify handle, enum aicpu_event_action action, aclrtStream stream_handle,
                    uint32_t seconds)
{
    struct aicpu_event *notify;
    struct aicpu_stream *stream;
    AICPU_TRY(aicpu_order_need(&aicpu_notifies, handle, stream_handle, &notify, &stream));
    return aicpu_capture_event(notify, action, stream, seconds, false);
}

aclError aclrtRecordNotify(aclrtNotify notify, aclrtStream stream)
{
    AICPU_ENTER();
    return act(notify, AICPU_RECORD, stream, 0);
}

aclError aclrtWaitAndResetNotify(aclrtNotify notify, aclrtStream stream, uint32_t seconds)
{
    AICPU_ENTER();
    return act(notify, AICPU_WAIT, stream, seconds);
}

aclError aclrtNotifyBatchReset(aclrtNotify *notifies, size_t count)
{
    AICPU_ENTER();
    AICPU_NEED(notifies);
    struct aicpu_event *notify;
    for (size_t i = 0; i < count; i++)
        AICPU_TRY(aicpu_event_find(&aicpu_notifies, notifies[i], &notify));
    for (size_t i = 0; i < count; i++) {
        AICPU_TRY(aicpu_event_find(&aicpu_notifies, notifies[i], &notify));
        aicpu_event_clear(notify);
    }
    return ACL_SUCCESS;
}

static aclError need_word(const void *word, aclrtStream handle, struct aicpu_stream **stream)
{
    AICPU_TRY(aicpu_need_own_stream(handle, stream));
    AICPU_NEED(word);
    if ((uintptr_t)word % sizeof(uint64_t))
        return aicpu_fail(ACL_ERROR_RT_ADDR_UNALIGNED, "%p is not a multiple of 8; align the word",
                          word);
    if (aicpu_memory_find(word).kind != AICPU_ON_DEVICE && !aicpu_memory_is_mapped(word))
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%p is no device memory; take the word from aclrtMalloc", word);
    return ACL_SUCCESS;
}

aclError aclrtValueWrite(void *word, uint64_t value, uint32_t flag, aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(need_word(word, stream, &found));
    if (flag)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the flag is %u; it is reserved, so pass 0",
                          flag);
    return aicpu_value_submit_write(found, word, value);
}

aclError aclrtValueWait(void *word, uint64_t value, uint32_t flag, aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(need_word(word, stream, &found));
    if (flag > ACL_STREAM_WAIT_VALUE_NOR)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the flag is %u; pass one of the ACL_STREAM_WAIT_VALUE_ values", flag);
    return aicpu_value_submit_wait(found, word, value, flag);
}
