/* operators.c: follows the runs of operator classes, and the ranges of their ParallelFor loops.
 *
 * Each range is an actor, whichever thread runs it. It starts from the clock that the caller had at
 * the loop's start, and the caller learns of all ranges at its end. So no range is ordered with
 * another, even if one thread has run them one after the other.
 *
 * A loop's ranges are the parts of one timeline, as the blocks of a launch are of their stream's.
 */
#include <pthread.h>
#include <stdlib.h>

#include "check/detect/access.h"
#include "check/detect/gc.h"
#include "check/detect/ranges.h"
#include "check/detect/sync.h"
#include "check/observe/observe.h"
#include "check/observe/tensor_copies.h"
#include "check/shadow/allocation.h"
#include "check/shadow/loop_cells.h"
#include "check/shadow/tensors.h"

/* With more idle timelines than this, a loop reuses one whose last loop it is not ordered after.
 * That can hide a race but not invent one, and keeps the clocks short. */
#define MAX_IDLE_TIMELINES 256

/* A thread's state before a run or a range. A fault skips the returns that would restore it. */
struct saved_thread {
    struct check_self self;
    uint32_t depth;
    uint64_t context;
};

struct operator_data {
    struct saved_thread saved;
    struct check_tensor_copy *copies;
};

struct timeline {
    struct aicpu_link link;
    uint64_t key;
    uint64_t end; /* the tick at which its last loop ended */
};

struct loop_data {
    struct timeline *timeline;
    struct check_work work;
    struct check_clock *start;
    struct check_clock *learnt; /* what the ranges that have ended had acquired */
    bool has_unfenced_writes;
    const struct aicpu_operator_run *operator_run;
    bool has_partial_tensors;
};

struct range_data {
    struct check_thread_locals locals;
    struct check_actor actor;
    struct check_actor *previous;
    struct saved_thread saved;
};

static struct aicpu_link idle_timelines = LIST_INITIALIZER(idle_timelines); /* oldest first */
static size_t idle_count;

/* Needs the lock. */
static struct saved_thread save_thread(void)
{
    const struct check_thread *thread = check_this_thread();
    return (struct saved_thread){ check_self, thread->depth, thread->context };
}

/* It changes is_kernel, and so must not be called under the lock. */
static void restore_thread(const struct saved_thread *saved)
{
    const bool has_entered_device_file = check_self.has_entered_device_file;
    check_self = saved->self;
    check_self.has_lock = false;
    check_self.has_entered_device_file = has_entered_device_file;
    check_self.thread->depth = saved->depth;
    check_self.thread->context = saved->context;
}

struct stack {
    uintptr_t lowest;
    size_t size;
};

static struct stack own_stack(void)
{
    static _Thread_local struct stack known;
    pthread_attr_t attributes;
    if (!known.size && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *lowest;
        pthread_attr_getstack(&attributes, &lowest, &known.size);
        pthread_attr_destroy(&attributes);
        known.lowest = (uintptr_t)lowest;
    }
    return known;
}

/* From now on the thread is a kernel, and only its stack below the frame is private to it. */
static void enter_kernel(const void *frame)
{
    const struct stack stack = own_stack();
    const size_t below = (uintptr_t)frame - stack.lowest;
    check_self.stack = stack.lowest;
    check_self.stack_size = below <= stack.size ? below : 0;
    check_self.is_kernel = check_self.is_in_operator = true;
}

/* Needs the lock. */
static bool has_partial_tensors(const struct aicpu_operator_run *run)
{
    for (size_t i = 0; i < run->tensor_count; i++) {
        const struct aicpu_tensor_run *tensor = &run->tensors[i];
        const uintptr_t start = (uintptr_t)tensor->data;
        const struct check_allocation *allocation =
            check_in_arena(start) ? check_allocation_near(start) : NULL;
        if (allocation && (allocation->start != start || allocation->size > tensor->size))
            return true;
    }
    return false;
}

/* Needs the lock. */
static void set_host_call(const struct aicpu_site *site)
{
    struct check_actor *actor = check_actor_after_poll();
    actor->work.host_call = site;
    actor->has_had_barrier = actor->has_unfenced_writes = false;
    check_actor_begin_epoch(actor);
}

static void operator_begins(struct aicpu_operator_run *run)
{
    struct operator_data *data = run->checker_data = check_allocate(sizeof *data);
    const struct aicpu_site *site = run->is_on_host ? check_services->site_of_call() : NULL;
    if (site)
        data->copies = check_copy_tensors_in(run, site);
    CHECK_LOCKED
    {
        data->saved = save_thread();
        if (site)
            set_host_call(site);
        check_self.has_partial_tensors = has_partial_tensors(run);
    }
    if (site)
        enter_kernel(__builtin_frame_address(0));
    check_self.operator_run = run;
    check_self.is_in_operator = true;
}

static void operator_ends(struct aicpu_operator_run *run)
{
    struct operator_data *data = run->checker_data;
    restore_thread(&data->saved);
    check_copy_tensors_out(data->copies);
    free(data);
    CHECK_LOCKED
    {
        if (run->is_on_host)
            set_host_call(NULL);
        check_collect_garbage();
    }
}

/* A timeline's next loop would seem to follow its last. So a caller gets one only if that is true.
 */
static struct timeline *take_timeline(const struct check_clock *past)
{
    list_for_each(link, &idle_timelines) {
        struct timeline *timeline = container_of(link, struct timeline, link);
        if (idle_count > MAX_IDLE_TIMELINES ||
            check_clock_covers(past, timeline->key, timeline->end)) {
            list_remove(link);
            idle_count--;
            return timeline;
        }
    }
    struct timeline *timeline = check_allocate(sizeof *timeline);
    timeline->key = check_key(check_new_timeline(), 0);
    return timeline;
}

static void loop_begins(struct aicpu_loop_run *loop)
{
    struct loop_data *data = loop->checker_data = check_allocate(sizeof *data);
    data->operator_run = check_self.operator_run;
    data->has_partial_tensors = check_self.has_partial_tensors;
    CHECK_LOCKED
    {
        struct check_actor *caller = check_actor_after_poll();
        data->start = check_clock_share(check_actor_release(caller));
        data->timeline = take_timeline(data->start);
        data->work = caller->work;
        if (!data->work.loop)
            data->work.loop = caller->tick;
        check_loop_cells_open();
    }
}

static void loop_ends(struct aicpu_loop_run *loop)
{
    struct loop_data *data = loop->checker_data;
    /* The caller's private frames have been shared with the ranges, and other calls will reuse
     * them. If the caller is itself a range, the frames above it stay shared. */
    const struct stack stack = own_stack();
    const uintptr_t frame = (uintptr_t)loop->frame;
    const size_t top = check_self.range ? check_self.stack_size : stack.size;
    if (frame - stack.lowest < top)
        check_loop_cells_forget(frame, stack.lowest + top - frame);
    CHECK_LOCKED
    {
        struct check_actor *caller = check_actor_after_poll();
        data->timeline->end = check_actor_begin_epoch(caller).tick;
        check_clock_raise(&data->learnt, data->timeline->key, data->timeline->end);
        check_actor_acquire(caller, data->learnt);
        caller->has_unfenced_writes |= data->has_unfenced_writes;
        check_clock_drop(&data->learnt);
        check_clock_drop(&data->start);
        list_append(&idle_timelines, &data->timeline->link);
        idle_count++;
        check_loop_cells_close();
    }
    free(data);
}

static void range_begins(struct aicpu_loop_run *loop, const struct aicpu_range_run *range)
{
    const struct loop_data *shared = loop->checker_data;
    struct range_data *data = check_allocate(sizeof *data);
    check_thread_locals_begin(&data->locals);
    CHECK_LOCKED
    {
        data->saved = save_thread();
        data->actor = (struct check_actor){ .key = shared->timeline->key + range->index + 1,
                                            .clock = check_clock_share(shared->start),
                                            .work = shared->work };
        data->actor.work.range_begin = range->begin;
        data->actor.work.range_end = range->end;
        check_actor_begin_epoch(&data->actor);
        data->previous = check_self.thread->actor;
        check_self.thread->actor = &data->actor;
    }
    enter_kernel(range->frame);
    check_self.range = &data->locals;
    check_self.operator_run = shared->operator_run;
    check_self.has_partial_tensors = shared->has_partial_tensors;
}

static void range_ends(struct aicpu_loop_run *loop)
{
    struct loop_data *shared = loop->checker_data;
    struct range_data *data = container_of(check_self.range, struct range_data, locals);
    check_thread_locals_end(&data->locals);
    CHECK_LOCKED
    {
        check_clock_join(&shared->learnt, check_actor_after_poll()->clock);
        shared->has_unfenced_writes |= data->actor.has_unfenced_writes;
        check_actor_end(&data->actor);
        check_self.thread->actor = data->previous;
    }
    restore_thread(&data->saved);
    free(data);
}

/* A built-in operator has no code of the user's, so its accesses are placed at its launch. */
static void kernel_copies(void *to, const void *from, size_t size, uintptr_t code)
{
    const struct aicpu_site *launch = code ? NULL : check_self.thread->actor->work.task;
    check_copy(
        &(struct check_access){ (uintptr_t)from, size, CHECK_READ, .code = code, .call = launch },
        &(struct check_access){ (uintptr_t)to, size, CHECK_WRITE, .code = code, .call = launch });
}

void check_observe_operators(struct aicpu_observer *observer)
{
    observer->operator_begins = operator_begins;
    observer->operator_ends = operator_ends;
    observer->loop_begins = loop_begins;
    observer->loop_ends = loop_ends;
    observer->range_begins = range_begins;
    observer->range_ends = range_ends;
    observer->kernel_copies = kernel_copies;
}
