/* stream_traits.c: a stream's attributes, such as its priority and its failure mode. */
#include "acl/entry.h"

aclError aclrtStreamGetId(aclrtStream stream, int32_t *id)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(id);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    *id = found->id;
    return ACL_SUCCESS;
}

aclError aclrtStreamGetPriority(aclrtStream stream, uint32_t *priority)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(priority);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    *priority = found->traits.priority;
    return ACL_SUCCESS;
}

aclError aclrtStreamGetFlags(aclrtStream stream, uint32_t *flags)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(flags);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    *flags = found->traits.flags;
    return ACL_SUCCESS;
}

aclError aclrtDeviceGetStreamPriorityRange(int32_t *least, int32_t *greatest)
{
    AICPU_ENTER_ANYWHERE();
    if (least)
        *least = AICPU_LEAST_PRIORITY;
    if (greatest)
        *greatest = 0;
    return ACL_SUCCESS;
}

static aclError check_at_most(uint64_t value, uint32_t most)
{
    if (value > most)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the value is %ju; it must be from 0 to %u",
                          (uintmax_t)value, most);
    return ACL_SUCCESS;
}

static aclError set_failure_mode(struct aicpu_stream *stream, uint64_t mode)
{
    AICPU_TRY(check_at_most(mode, ACL_STOP_ON_FAILURE));
    if (stream->traits.has_failure_mode && stream->context->stops_on_failure != mode)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "stream %d has its failure mode already; set it once", stream->id);
    stream->traits.has_failure_mode = true;
    if (mode == ACL_STOP_ON_FAILURE)
        stream->context->stops_on_failure = true;
    return ACL_SUCCESS;
}

aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode)
{
    AICPU_ENTER();
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    return set_failure_mode(found, mode);
}

/* Finds an attribute that is only stored, and its greatest value. */
static aclError find_stored(struct aicpu_stream *stream, aclrtStreamAttr attribute,
                            _Atomic uint32_t **field, uint32_t *most)
{
    struct aicpu_stream_traits *traits = &stream->traits;
    *most = 1;
    switch (attribute) {
    case ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK:
        *field = &traits->checks_overflow;
        return ACL_SUCCESS;
    case ACL_STREAM_ATTR_CACHE_OP_INFO:
        *field = &traits->caches_op_info;
        return ACL_SUCCESS;
    case ACL_STREAM_ATTR_USER_CUSTOM_TAG:
        *field = &traits->tag;
        *most = UINT32_MAX;
        return ACL_SUCCESS;
    case ACL_STREAM_ATTR_PRIORITY:
        *field = &traits->priority;
        *most = AICPU_LEAST_PRIORITY;
        return ACL_SUCCESS;
    default:
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d is no attribute; pass one of the ACL_STREAM_ATTR_ values",
                          (int)attribute);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): the vendor's signature
aclError aclrtSetStreamAttribute(aclrtStream stream, aclrtStreamAttr attribute,
                                 aclrtStreamAttrValue *value)
{
    AICPU_ENTER();
    AICPU_NEED(value);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    if (attribute == ACL_STREAM_ATTR_FAILURE_MODE && !stream)
        return aicpu_fail(
            ACL_ERROR_INVALID_PARAM,
            "the stream is NULL; for the default stream use aclrtSetStreamFailureMode");
    if (attribute == ACL_STREAM_ATTR_FAILURE_MODE)
        return set_failure_mode(found, value->failureMode);
    _Atomic uint32_t *field;
    uint32_t most;
    AICPU_TRY(find_stored(found, attribute, &field, &most));
    AICPU_TRY(check_at_most(value->reserve[0], most));
    *field = value->reserve[0];
    return ACL_SUCCESS;
}

aclError aclrtGetStreamAttribute(aclrtStream stream, aclrtStreamAttr attribute,
                                 aclrtStreamAttrValue *value)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(value);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    if (attribute == ACL_STREAM_ATTR_FAILURE_MODE) {
        value->failureMode = found->context->stops_on_failure;
        return ACL_SUCCESS;
    }
    _Atomic uint32_t *field;
    uint32_t most;
    AICPU_TRY(find_stored(found, attribute, &field, &most));
    *value = (aclrtStreamAttrValue){ .reserve = { *field } };
    return ACL_SUCCESS;
}
