#include "aicore/memory/lifetime.h"

#include <stdio.h>

#include "aicore/memory/buffers.h"

/* A kernel that resets its TPipe can have more buffers than this. The rest are not checked. */
#define MAX_LIFETIMES 128

/* One buffer of a queue. Each of its tensors from `first` on, but for the latest, has been freed.
 */
struct lifetime {
    uint32_t first, latest;
    uint32_t start, size;
    enum aicore_buffer buffer;
    bool is_freed;
    uint32_t late_writer; /* a freed tensor that has written it since the latest AllocTensor */
    const struct check_origin *allocated_at, *freed_at;
};

static struct lifetime *lifetimes_of(struct aicore *core)
{
    return scratch_array(core, SCRATCH_LIFETIMES,
                         MAX_LIFETIMES * sizeof(struct lifetime) / sizeof(uint32_t));
}

static struct lifetime *find_latest(struct aicore *core, uint32_t allocation)
{
    struct lifetime *list = lifetimes_of(core);
    for (struct lifetime *each = list; each < list + core->lifetimes; each++)
        if (each->latest == allocation)
            return each;
    return NULL;
}

void lifetime_begin(struct aicore *core, struct aicore_tensor_view view)
{
    struct lifetime next = {
        view.allocation,          view.allocation,
        (uint32_t)view.address,   (uint32_t)view.bytes_left,
        buffer_of(view.position), .allocated_at = aicore_check_hooks()->origin_of(core->caller)
    };
    struct lifetime *list = lifetimes_of(core);
    for (struct lifetime *each = list; each < list + core->lifetimes; each++) {
        if (each->start == next.start && each->size == next.size && each->buffer == next.buffer) {
            /* Queues may share memory. Then the earlier tensor need not have been freed. */
            next.first = each->is_freed ? each->first : next.first;
            *each = next;
            return;
        }
    }
    if (core->lifetimes < MAX_LIFETIMES)
        list[core->lifetimes++] = next;
}

void lifetime_end(struct aicore *core, uint32_t allocation)
{
    struct lifetime *lifetime = find_latest(core, allocation);
    if (!lifetime)
        return;
    lifetime->is_freed = true;
    lifetime->freed_at = aicore_check_hooks()->origin_of(core->caller);
}

/* The buffer of a tensor that is not the latest of any. If buffers overlap there, it is unknown. */
static struct lifetime *find_earlier(struct aicore *core, const struct aicore_tensor_view *view)
{
    struct lifetime *list = lifetimes_of(core);
    struct lifetime *found = NULL;
    for (struct lifetime *each = list; each < list + core->lifetimes; each++) {
        if (each->buffer != buffer_of(view->position) || view->address - each->start >= each->size)
            continue;
        if (found || view->allocation < each->first || view->allocation > each->latest)
            return NULL;
        found = each;
    }
    return found;
}

/* The use does harm if the buffer is another tensor's now, or if it reads that tensor's data. */
static bool meets_later_tensor(const struct lifetime *lifetime, uint32_t allocation, bool is_write)
{
    return lifetime->latest != allocation &&
           (!lifetime->is_freed || (!is_write && lifetime->late_writer != allocation));
}

void lifetime_check(struct aicore *core, const struct aicore_tensor_view *view, const char *role,
                    bool is_write)
{
    struct lifetime *lifetime = find_latest(core, view->allocation);
    if (lifetime ? !lifetime->is_freed : !(lifetime = find_earlier(core, view)))
        return;
    const bool is_error = meets_later_tensor(lifetime, view->allocation, is_write);
    if (is_write)
        lifetime->late_writer = view->allocation;

    const struct aicpu_aicore_hooks *hooks = aicore_check_hooks();
    char message[AICPU_CAUSE_SIZE];
    const struct aicpu_core_report report = {
        "use-after-free",
        is_error ? "taken again" : NULL,
        !is_error,
        message,
        "call FreeTensor after the last use of the tensor",
        { { hooks->origin_of(core->caller), is_write ? "writes it" : "reads it",
            .is_write = is_write },
          { is_error ? lifetime->allocated_at : lifetime->freed_at,
            is_error ? "takes the buffer again" : "frees the buffer", .is_write = true } },
        .buffer = buffer_name(lifetime->buffer),
        .offset = (uint32_t)view->address,
    };
    if (!hooks->is_new(&report))
        return;
    (void)snprintf(message, sizeof message, "%s %s %s after its FreeTensor%s", core->call,
                   is_write ? "writes" : "reads", role,
                   is_error ? ", and AllocTensor has handed the buffer out again" : "");
    hooks->reports(&report);
}
