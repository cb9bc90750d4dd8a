/* order.h: what the calls on events and on notifies share. */
#ifndef AICPU_ACL_ORDER_H
#define AICPU_ACL_ORDER_H

#include "acl/entry.h"

/* On the current device. */
static inline aclError aicpu_order_create(void **event, struct aicpu_event_traits traits)
{
    AICPU_NEED(event);
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    traits.device = context->device;
    return aicpu_event_create(traits, event);
}

static inline aclError aicpu_order_need(const struct aicpu_table *table, void *handle,
                                        aclrtStream stream_handle, struct aicpu_event **event,
                                        struct aicpu_stream **stream)
{
    AICPU_TRY(aicpu_event_find(table, handle, event));
    AICPU_TRY(aicpu_need_own_stream(stream_handle, stream));
    if ((*event)->traits.device != (*stream)->device)
        return aicpu_fail(ACL_ERROR_RT_STREAM_CONTEXT,
                          "the %s belongs to device %d, and stream %d to device %d; create the %s "
                          "on the stream's device",
                          table->kind->noun, (*event)->traits.device, (*stream)->id,
                          (*stream)->device, table->kind->noun);
    return ACL_SUCCESS;
}

static inline aclError aicpu_order_id(const struct aicpu_table *table, void *handle, uint32_t *id)
{
    struct aicpu_event *event;
    AICPU_TRY(aicpu_event_find(table, handle, &event));
    AICPU_NEED(id);
    *id = event->id;
    return ACL_SUCCESS;
}

#endif
