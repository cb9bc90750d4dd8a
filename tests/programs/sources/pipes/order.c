/* order.c: records the flags, barriers and steps of queues, or leaves one of them out. */
#include <stdio.h>
#include <string.h>

#include "shim.h"

#define DROPPED SIZE_MAX

typedef struct aicore_tensor_view view;

/* One buffer of a queue. */
struct buffer {
    const struct aicore_queue *queue;
    view tensor;
    enum {
        NO_FLAG,
        QUEUED,
        FREED
    } flag;     /* which call has set a flag that nothing has awaited */
    size_t set; /* the number of that step, or DROPPED */
};

static _Thread_local struct {
    size_t sets[AICORE_EVENTS][8];
    struct buffer buffers[32];
    size_t buffer_count;
} flags;

void forget_flags(void)
{
    flags.buffer_count = 0;
}

/* Also lists the site as one that a later trial can drop. */
static bool is_dropped(const char *name, uintptr_t site)
{
    struct trial *trial = current_trial();
    pthread_mutex_lock(&trial_lock);
    size_t i = 0;
    while (i < trial->droppable_count && trial->droppable[i].site != site)
        i++;
    if (i == trial->droppable_count && trial == shared_trial) {
        if (trial->droppable_count++ == MAX_SITES)
            give_up("the kernel has too many sites");
        trial->droppable[i].site = site;
        snprintf(trial->droppable[i].name, sizeof trial->droppable[i].name, "%s", name);
    }
    pthread_mutex_unlock(&trial_lock);
    apply_cures(site);
    return site == trial->dropped;
}

static size_t add(int kind, enum pipe pipe, size_t set, const char *name, uintptr_t site)
{
    trace_add((struct step){ kind, pipe, set, .name = name, .site = site });
    return trace->count - 1;
}

void apply_cures(uintptr_t site)
{
    const struct trial *trial = current_trial();
    for (const struct cure *cure = trial->cures; cure < trial->cures + trial->cure_count; cure++) {
        if (cure->site != site)
            continue;
        if (cure->from == cure->to) {
            add(BARRIER, cure->from, 0, "a cure's PipeBarrier", 0);
            REAL(barrier)(cure->from);
            continue;
        }
        const uint32_t event = 8 * cure->from + cure->to;
        const int32_t id = cure->id < 0 ? REAL(event_id)(event, false) : cure->id;
        const size_t set = add(SET, cure->from, 0, "a cure's SetFlag", 0);
        REAL(set_flag)(event, id);
        add(WAIT, cure->to, set, "a cure's WaitFlag", 0);
        REAL(wait_flag)(event, id);
    }
}

void aicpu_abi_core_barrier(uint32_t pipe)
{
    if (is_dropped("PipeBarrier", SITE))
        return;
    add(BARRIER, pipe, 0, "PipeBarrier", SITE);
    REAL(barrier)(pipe);
}

/* A dropped SetFlag takes its WaitFlag with it. */
void aicpu_abi_core_set_flag(uint32_t event, int32_t id)
{
    size_t *set = &flags.sets[event][id];
    *set = is_dropped("SetFlag", SITE) ? DROPPED : add(SET, event / 8, 0, "SetFlag", SITE);
    if (*set != DROPPED)
        REAL(set_flag)(event, id);
}

void aicpu_abi_core_wait_flag(uint32_t event, int32_t id)
{
    apply_cures(SITE);
    if (flags.sets[event][id] == DROPPED)
        return;
    add(WAIT, event % 8, flags.sets[event][id], "WaitFlag", SITE);
    REAL(wait_flag)(event, id);
}

/* Which pipe fills the tensors of a queue, and which pipe uses them. */
static enum pipe pipe_of(const struct aicore_queue *queue, bool is_producer)
{
#define ROUTE(source, target)                                                                      \
    {                                                                                              \
        AICORE_POSITION_##source, AICORE_POSITION_##target                                         \
    }
    static const struct {
        struct aicore_route route;
        enum pipe producer, consumer;
    } routes[] = {
        { ROUTE(GM, VECIN), MTE2, V }, { ROUTE(VECOUT, GM), V, MTE3 },
        { ROUTE(GM, A1), MTE2, MTE1 }, { ROUTE(GM, B1), MTE2, MTE1 },
        { ROUTE(A1, A2), MTE1, M },    { ROUTE(B1, B2), MTE1, M },
        { ROUTE(CO1, CO2), M, FIX },   { ROUTE(VECIN, VECOUT), MTE2, MTE3 },
    };
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++)
        if (!memcmp(&routes[i].route, &queue->route, sizeof queue->route))
            return is_producer ? routes[i].producer : routes[i].consumer;
    give_up("the oracle does not know this queue");
}

static struct buffer *buffer_of(const struct aicore_queue *queue, const view *tensor)
{
    struct buffer *buffer = flags.buffers;
    for (; buffer < flags.buffers + flags.buffer_count; buffer++)
        if (buffer->queue == queue && buffer->tensor.address == tensor->address)
            return buffer;
    if (flags.buffer_count++ == sizeof flags.buffers / sizeof *buffer)
        give_up("the kernel has too many buffers");
    *buffer = (struct buffer){ queue, *tensor };
    return buffer;
}

/* EnQue or FreeTensor. Returns false if it is dropped. */
static bool hand_over(const struct aicore_queue *queue, const view *tensor, int flag,
                      const char *name, uintptr_t site)
{
    const size_t set =
        is_dropped(name, site) ? DROPPED : add(SET, pipe_of(queue, flag == QUEUED), 0, name, site);
    *buffer_of(queue, tensor) = (struct buffer){ queue, *tensor, flag, set };
    return set != DROPPED;
}

/* Without EnQue and DeQue, or without FreeTensor and AllocTensor, a kernel keeps its tensor. */
static const view *kept_tensor(const struct aicore_queue *queue, unsigned flag, uintptr_t site)
{
    apply_cures(site);
    for (struct buffer *kept = flags.buffers; kept < flags.buffers + flags.buffer_count; kept++) {
        if (kept->queue == queue && kept->flag == flag && kept->set == DROPPED) {
            kept->flag = NO_FLAG;
            return &kept->tensor;
        }
    }
    return NULL;
}

/* DeQue or AllocTensor. */
static view take_over(const struct aicore_queue *queue, view tensor, const char *name,
                      uintptr_t site)
{
    struct buffer *buffer = buffer_of(queue, &tensor);
    if (buffer->flag != NO_FLAG)
        add(WAIT, pipe_of(queue, buffer->flag == FREED), buffer->set, name, site);
    buffer->flag = NO_FLAG;
    return tensor;
}

bool aicpu_abi_core_enqueue(struct aicore_queue *queue, const view *tensor,
                            struct aicore_route route)
{
    return !hand_over(queue, tensor, QUEUED, "EnQue", SITE) || REAL(enqueue)(queue, tensor, route);
}

view aicpu_abi_core_dequeue(struct aicore_queue *queue, struct aicore_route route)
{
    const view *kept = kept_tensor(queue, QUEUED, SITE);
    return kept ? *kept : take_over(queue, REAL(dequeue)(queue, route), "DeQue", SITE);
}

void aicpu_abi_core_free_tensor(struct aicore_queue *queue, const view *tensor)
{
    if (hand_over(queue, tensor, FREED, "FreeTensor", SITE))
        REAL(free_tensor)(queue, tensor);
}

view aicpu_abi_core_alloc_tensor(struct aicore_queue *queue)
{
    const view *kept = kept_tensor(queue, FREED, SITE);
    return kept ? *kept : take_over(queue, REAL(alloc_tensor)(queue), "AllocTensor", SITE);
}
