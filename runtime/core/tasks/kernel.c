/* kernel.c: runs a launch on the workers (first half), and queues it on the host (second half).
 *
 * The task's payload starts with the arguments. If the launch has options, the payload ends with
 * them. Just before them is the list of placeholders: the pointers among the arguments whose data
 * has been copied with them.
 */
#include "core/tasks/kernel.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/base/debugger.h"
#include "core/base/log.h"
#include "core/base/symbolize.h"
#include "core/state/error.h"
#include "core/state/observer.h"
#include "core/state/process.h"
#include "core/stream/engine.h"
#include "core/stream/failure.h"
#include "core/tasks/watchdog.h"

struct launch {
    aicpu_function trampoline;
    aicpu_function function;
    uint32_t size;   /* of the arguments */
    uint32_t offset; /* of the arguments from the task, or 0 if there are none */
    uint32_t blocks;
    bool has_options;
    _Atomic bool has_failed;
    _Atomic bool is_cut_short;
};

AICPU_ASSERT_OPERANDS(struct launch);

static void *arguments_of(struct aicpu_task *task)
{
    const struct launch *launch = aicpu_task_operands(task);
    return launch->offset ? (char *)task + launch->offset : NULL;
}

static struct aicpu_launch_options *place_of_options(struct aicpu_task *task)
{
    return (struct aicpu_launch_options *)(task + task->cells) - 1;
}

static aclrtPlaceHolderInfo *place_of_placeholders(struct aicpu_task *task)
{
    return (aclrtPlaceHolderInfo *)place_of_options(task) -
           place_of_options(task)->placeholder_count;
}

static const struct aicpu_launch_options *options_of(struct aicpu_task *task)
{
    static const struct aicpu_launch_options none;
    const struct launch *launch = aicpu_task_operands(task);
    return launch->has_options ? place_of_options(task) : &none;
}

static struct aicpu_block_run describe_run(struct aicpu_task *task, uint32_t index, uint32_t count)
{
    const struct launch *launch = aicpu_task_operands(task);
    const uint32_t placeholder_count = options_of(task)->placeholder_count;
    return (struct aicpu_block_run){
        .index = index,
        .count = count,
        .arguments = arguments_of(task),
        .size = launch->size,
        .placeholders = placeholder_count ? place_of_placeholders(task) : NULL,
        .placeholder_count = placeholder_count,
        .compiled_kernel = launch->trampoline && *task->site->file ? launch->function : NULL,
    };
}

struct invocation {
    struct aicpu_stream *stream;
    struct aicpu_task *task;
    struct aicpu_block_run block;
    void *engine_state;
    uint32_t run;
    bool has_announced;
};

/* On an AI Core, an offset in UB is a valid pointer. Here it points to the host's first pages. */
static const char *hint_for(const struct aicpu_task *task, const struct aicpu_run *run)
{
    const uintptr_t largest_ub = 256 << 10;
    return task->site->engine && run->signal == SIGSEGV && (uintptr_t)run->address < largest_ub
               ? "; either the pointer is null, or it was made from a local address, such as that "
                 "of GetPhyAddr: aicpu lacks such pointers, so use GetValue and SetValue"
               : "";
}

/* Writes what follows "NAME failed: " in the report. */
static struct aicpu_failure describe_failure(const struct invocation *call,
                                             const struct aicpu_run *run,
                                             char cause[AICPU_MESSAGE_SIZE])
{
    struct aicpu_task *task = call->task;
    const struct launch *launch = aicpu_task_operands(task);
    const bool is_late = run->cancel_reason == AICPU_TIMED_OUT;
    struct aicpu_failure failure = {
        .code = is_late ? ACL_ERROR_RT_AICPU_TIMEOUT : ACL_ERROR_RT_AICPU_EXCEPTION,
        .kind = is_late ? "timeout" : "kernel",
        /* The exit may have destroyed the kernel's globals under it. */
        .is_quiet = run->signal && aicpu_process_is_exiting(),
        .was_printed = call->has_announced,
        .was_shown = run->was_shown,
        .kernel = launch->function,
        .function = task->site->function,
        .args = launch->offset ? arguments_of(task) : (void *)options_of(task)->device_args,
        .args_size = launch->offset ? launch->size : options_of(task)->device_args_size,
    };
    char who[AICPU_WHO_SIZE] = "";
    if (task->site->engine)
        task->site->engine->describe_failure(&failure, is_late, who);
    char place[AICPU_PLACE_SIZE];
    const char *relation = "\n  at ";
    if (!aicpu_symbolize(place, run->frames, run->frame_count)) {
        relation = "\n  defined at ";
        if (!aicpu_symbolize(place, &(uintptr_t){ (uintptr_t)launch->function }, 1) &&
            !(failure.body && aicpu_symbolize(place, &failure.body, 1)))
            relation =
                strcpy(place, ""); // NOLINT(clang-analyzer-security.insecureAPI.strcpy): empty
    }
    char limit[64];
    (void)snprintf(limit, sizeof limit, "it outran its time limit of %g s",
                   (double)aicpu_watchdog_limit_for(call->stream) / AICPU_SECOND);
    (void)snprintf(cause, AICPU_MESSAGE_SIZE, "%s%s%s%s%s", who, is_late ? limit : run->cause,
                   is_late ? "" : hint_for(task, run), relation, place);
    return failure;
}

/* Of all runs of a launch, only the first to fail makes a report. */
static bool claim_report(struct aicpu_task *task)
{
    struct launch *launch = aicpu_task_operands(task);
    /* Relaxed: pairs with itself in other runs, and guards no other data. */
    return !atomic_exchange_explicit(&launch->has_failed, true, memory_order_relaxed);
}

static void announce(void *context)
{
    struct invocation *call = context;
    call->has_announced = claim_report(call->task);
    if (!call->has_announced)
        return;
    char cause[AICPU_MESSAGE_SIZE];
    const struct aicpu_failure failure = describe_failure(call, aicpu_run_current(), cause);
    aicpu_stream_print_failure(call->stream, failure.kind, cause);
}

static void report(const struct invocation *call, const struct aicpu_run *run)
{
    if (call->task->site->engine)
        aicpu_watchdog_cancel(call->stream, aicpu_stream_head(call->stream));
    char cause[AICPU_MESSAGE_SIZE];
    const struct aicpu_failure failure = describe_failure(call, run, cause);
    aicpu_stream_fail(call->stream, &failure, "%s", cause);
}

static void call_kernel(void *context)
{
    const struct invocation *call = context;
    const struct launch *launch = aicpu_task_operands(call->task);
    const struct aicpu_engine *engine = call->task->site->engine;
    aicpu_thread.run->announce = announce;
    if (engine)
        engine->enter(call->engine_state, call->run);
    const int64_t result = aicpu_thunk_call(call->task->site->thunk, launch->trampoline,
                                            launch->function, call->block.arguments);
    if (result)
        aicpu_run_mark_failed("it returned %" PRId64 ", and only 0 means success", result);
    if (engine)
        engine->exit();
}

static void run_block(struct aicpu_stream *stream, struct aicpu_task *task, uint32_t index)
{
    struct launch *launch = aicpu_task_operands(task);
    const struct aicpu_engine *engine = task->site->engine;
    /* Relaxed: pairs with itself in other blocks, and guards no other data. */
    if (atomic_load_explicit(&launch->is_cut_short, memory_order_relaxed))
        return;
    struct aicpu_run run;
    const bool is_alone = index == AICPU_PROBE || (!engine && launch->blocks == 1);
    struct invocation call = {
        .stream = stream,
        .task = task,
        .block = describe_run(task, is_alone ? 0 : index, is_alone ? 1 : stream->grid.blocks),
        .engine_state = stream->engine_state,
        .run = index,
    };
    call.block.is_probe = index == AICPU_PROBE;
    aicpu_pool_wake_peer();
    aicpu_debugger_begin_run(task->site->name, index == AICPU_PROBE ? -1 : (int64_t)index, engine);
    AICPU_OBSERVE(block_begins, stream, &call.block);
    if (!call.block.arguments)
        call.block.arguments = (void *)options_of(task)->device_args;
    aicpu_watchdog_begin(stream, launch->function);
    const bool has_succeeded = aicpu_run_guarded(&run, call_kernel, &call);
    aicpu_watchdog_toggle();
    if (engine)
        engine->stop();
    AICPU_OBSERVE(block_ends, stream);
    if (!has_succeeded && (run.cancel_reason || engine))
        atomic_store_explicit(&launch->is_cut_short, true, memory_order_relaxed);
    if (!has_succeeded && run.cancel_reason != AICPU_TASK_CANCELLED &&
        (call.has_announced || claim_report(task)))
        report(&call, &run);
    if (engine)
        engine->leave();
    aicpu_debugger_end_run();
}

/* The queue aligns a payload to AICPU_CELL bytes. This moves arguments that need more. It has to
 * wait until the task runs, because a graph copies the task to other addresses. */
static void realign(struct aicpu_task *task)
{
    struct launch *launch = aicpu_task_operands(task);
    char *start = aicpu_task_payload(task);
    start += -(uintptr_t)start & (task->site->thunk->signature.align - 1);
    if (start != arguments_of(task))
        memmove(start, arguments_of(task), launch->size);
    launch->offset = (uint32_t)(start - (char *)task);
}

static void run_on_core(struct aicpu_stream *stream, struct aicpu_task *task, uint32_t index)
{
    run_block(stream, task, index);
    aicpu_admission_end_run(stream, index);
}

static enum aicpu_outcome run_on_engine(struct aicpu_stream *stream, struct aicpu_task *task)
{
    const struct launch *launch = aicpu_task_operands(task);
    const struct aicpu_engine *engine = task->site->engine;
    stream->engine_state = engine->open(task->site, launch->blocks, options_of(task)->core_limits);
    if (!stream->engine_state) {
        aicpu_stream_fail(
            stream,
            &(struct aicpu_failure){ .code = ACL_ERROR_RT_MEMORY_ALLOCATION, .kind = "kernel" },
            "the host has no memory left for it");
        return AICPU_DONE;
    }
    run_block(stream, task, AICPU_PROBE);
    return launch->is_cut_short
               ? AICPU_DONE
               : aicpu_admission_run(stream, engine->demand(stream->engine_state), run_on_core);
}

static void finish_on_engine(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    if (has_run && stream->engine_state) {
        aicpu_admission_end_launch(stream);
        task->site->engine->close(stream->engine_state);
    }
    stream->engine_state = NULL;
}

static enum aicpu_outcome run_launch(struct aicpu_stream *stream, struct aicpu_task *task)
{
    const struct launch *launch = aicpu_task_operands(task);
    if (task->site->thunk->signature.align > AICPU_CELL && launch->offset)
        realign(task);
    /* Relaxed: pairs with aicpu_watchdog_limit_for(). */
    atomic_store_explicit(&stream->time_limit, options_of(task)->time_limit, memory_order_relaxed);
    if (options_of(task)->placeholder_count) {
        const struct aicpu_block_run run = describe_run(task, 0, 0);
        aicpu_fill_placeholders(&run, (char *)task + launch->offset);
    }
    if (task->site->engine)
        return run_on_engine(stream, task);
    if (launch->blocks > 1)
        return aicpu_grid_run(stream, launch->blocks, run_block);
    run_block(stream, task, 0);
    return AICPU_DONE;
}

static const struct aicpu_task_type launch_type = { .run = run_launch };
static const struct aicpu_task_type engine_type = { .run = run_launch, .finish = finish_on_engine };

static void warn_if_engines_mix(struct aicpu_stream *stream, const struct aicpu_site *site)
{
    static atomic_flag has_warned = ATOMIC_FLAG_INIT; /* pairs with itself */
    stream->has_launched[site->engine != NULL] = true;
    if (stream->has_launched[!site->engine] && !atomic_flag_test_and_set(&has_warned))
        aicpu_log_warning("launch",
                          "stream %d has both AI CPU and AI Core kernels, which must not share "
                          "one; use two streams, and an event\n  %s is launched at %s",
                          stream->id, site->name, aicpu_site_place(site));
}

static aclError reserve(struct aicpu_stream *stream, const struct aicpu_kernel_call *call,
                        size_t size, struct aicpu_task **task)
{
    const size_t align = call->site->thunk->signature.align;
    if (align > AICPU_CELL)
        size += align - AICPU_CELL; /* for realign() */
    if (call->options)
        size +=
            sizeof *call->options + call->options->placeholder_count * sizeof *call->placeholders;
    return aicpu_stream_reserve(stream, aicpu_site_with_host_line(call->site), size, task);
}

static void store_options(const struct aicpu_stream *stream, struct aicpu_task *task,
                          const struct aicpu_kernel_call *call)
{
    task->cells = stream->reserved_cells; /* their place depends on it */
    *place_of_options(task) = *call->options;
    for (uint32_t i = 0; i < call->options->placeholder_count; i++)
        place_of_placeholders(task)[i] = call->placeholders[i];
}

static void commit(struct aicpu_stream *stream, struct aicpu_task *task,
                   const struct aicpu_kernel_call *call, bool has_arguments, size_t size)
{
    *(struct launch *)aicpu_task_operands(task) =
        (struct launch){ .trampoline = call->trampoline,
                         .function = call->function,
                         .size = (uint32_t)size,
                         .offset = has_arguments ? AICPU_CELL : 0,
                         .blocks = call->blocks,
                         .has_options = call->options != NULL };
    if (call->options)
        store_options(stream, task, call);
    const bool has_engine = call->site->engine != NULL;
    if (!stream->has_launched[has_engine])
        warn_if_engines_mix(stream, stream->reserved_site);
    aicpu_stream_commit(stream, task, has_engine ? &engine_type : &launch_type);
}

aclError aicpu_kernel_submit_buffer(struct aicpu_stream *stream,
                                    const struct aicpu_kernel_call *call, const void *args,
                                    size_t size)
{
    /* A kernel that reads an empty copy must not reach the next task. */
    struct aicpu_task *task;
    AICPU_TRY(reserve(stream, call, args && !size ? 1 : size, &task));
    if (args && !aicpu_copy_guarded(aicpu_task_payload(task), args, size)) {
        aicpu_stream_unreserve(stream, task);
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the %zu bytes at %p cannot all be read; pass the size of the object "
                          "that holds the arguments",
                          size, args);
    }
    commit(stream, task, call, args, size);
    return ACL_SUCCESS;
}

aclError aicpu_kernel_submit_values(struct aicpu_stream *stream,
                                    const struct aicpu_kernel_call *call, const void *const *values)
{
    const struct aicpu_signature *signature = &call->site->thunk->signature;
    struct aicpu_task *task;
    AICPU_TRY(reserve(stream, call, signature->size, &task));
    char *copy = aicpu_task_payload(task);
    for (unsigned i = 0; i < signature->count; i++)
        memcpy(copy + signature->params[i].offset, values[i], signature->params[i].size);
    commit(stream, task, call, true, signature->size);
    return ACL_SUCCESS;
}
