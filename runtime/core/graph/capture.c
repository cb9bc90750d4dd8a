/* capture.c: during a capture, a stream's tasks go to its part of the graph (its lane), and not to
 * its queue. For that, the lane is made the stream's sink. A sink is set under both this
 * file's lock and the stream's submit_lock, so either will do for reading it. This lock is taken
 * first. */
#include "core/graph/capture.h"

#include <stdlib.h>

#include "core/context/device.h"
#include "core/state/error.h"

_Atomic unsigned aicpu_capture_count;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct aicpu_link captures = LIST_INITIALIZER(captures);

static struct aicpu_stream *captured_stream(const struct aicpu_graph *graph, uint32_t lane)
{
    return (struct aicpu_stream *)aicpu_table_find(&aicpu_streams, graph->lanes[lane]);
}

/* One stream's part in a capture. It is freed when the capture ends. */
struct aicpu_capture_lane {
    struct aicpu_task_sink sink;
    struct aicpu_graph *graph;
    uint32_t index;
    struct aicpu_capture_lane *next;
};

static const struct aicpu_capture_lane *lane_of_sink(struct aicpu_task_sink *sink)
{
    static const struct aicpu_capture_lane none;
    return sink ? container_of(sink, struct aicpu_capture_lane, sink) : &none;
}

/* NULL unless the stream is capturing. */
static struct aicpu_graph *graph_of(const struct aicpu_stream *stream)
{
    return lane_of_sink(stream->sink)->graph;
}

static aclError refuse_spoiled(void)
{
    return aicpu_fail(ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED,
                      "an illegal call has spoiled the capture; end it");
}

static aclError reserve_node(struct aicpu_task_sink *sink, size_t cells, struct aicpu_task **task)
{
    if (lane_of_sink(sink)->graph->is_spoiled)
        return refuse_spoiled();
    struct aicpu_node *node = aicpu_node_new(NULL, cells);
    *task = node ? &node->task : NULL;
    return node ? ACL_SUCCESS : ACL_ERROR_RT_MEMORY_ALLOCATION;
}

static void commit_node(struct aicpu_task_sink *sink, struct aicpu_task *task,
                        const struct aicpu_task_type *type)
{
    struct aicpu_node *node = container_of(task, struct aicpu_node, task);
    node->type = type;
    node->lane = lane_of_sink(sink)->index;
    aicpu_graph_append(lane_of_sink(sink)->graph, node);
}

static void free_node(struct aicpu_task *task)
{
    free(container_of(task, struct aicpu_node, task));
}

static void set_sink(struct aicpu_stream *stream, struct aicpu_task_sink *sink)
{
    pthread_mutex_lock(&stream->submit_lock);
    stream->sink = sink;
    pthread_mutex_unlock(&stream->submit_lock);
}

static aclError add_lane(struct aicpu_graph *graph, struct aicpu_stream *stream)
{
    void **lanes = realloc(graph->lanes, (graph->lane_count + 1) * sizeof *lanes);
    if (lanes)
        graph->lanes = lanes;
    struct aicpu_capture_lane *lane = lanes ? malloc(sizeof *lane) : NULL;
    if (!lane)
        return aicpu_fail_no_memory("a graph");
    *lane = (struct aicpu_capture_lane){
        { reserve_node, commit_node, free_node }, graph, graph->lane_count, graph->capture_lanes
    };
    graph->capture_lanes = lane;
    lanes[graph->lane_count++] = aicpu_handle_of(&stream->object);
    set_sink(stream, &lane->sink);
    return ACL_SUCCESS;
}

static void stop_capturing(struct aicpu_graph *graph)
{
    while (graph->capture_lanes) {
        struct aicpu_capture_lane *lane = graph->capture_lanes;
        struct aicpu_stream *stream = captured_stream(graph, lane->index);
        if (stream)
            set_sink(stream, NULL);
        graph->capture_lanes = lane->next;
        free(lane);
    }
    list_remove(&graph->in_captures);
    aicpu_capture_count--;
}

static void discard(struct aicpu_graph *graph)
{
    graph->lane_count = 0;
    aicpu_graph_destroy(aicpu_handle_of(&graph->object));
}

/* A capture whose first stream has been destroyed can never be ended. */
static void lock_captures(void)
{
    pthread_mutex_lock(&lock);
    list_for_each(link, &captures) {
        struct aicpu_graph *graph = container_of(link, struct aicpu_graph, in_captures);
        if (!captured_stream(graph, 0)) {
            stop_capturing(graph);
            discard(graph);
        }
    }
}

static aclError unlock_captures(aclError result)
{
    pthread_mutex_unlock(&lock);
    return result;
}

#define spoil(graph, ...) mark_spoiled(graph, aicpu_fail(__VA_ARGS__))

static aclError mark_spoiled(struct aicpu_graph *graph, aclError error)
{
    graph->is_spoiled = true;
    return error;
}

static aclError begin(struct aicpu_stream *stream, aclmdlRICaptureMode mode)
{
    if (stream->traits.is_default)
        return aicpu_fail(ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT,
                          "the default stream cannot be captured; use one from aclrtCreateStream");
    if (graph_of(stream))
        return aicpu_fail(ACL_ERROR_RT_STREAM_CAPTURED,
                          "stream %d is capturing already; end that first", stream->id);
    struct aicpu_graph *graph = aicpu_graph_new();
    if (!graph)
        return ACL_ERROR_RT_MEMORY_ALLOCATION;
    graph->context = aicpu_handle_of(&stream->context->object);
    graph->mode = mode;
    graph->thread = pthread_self();
    const aclError error = add_lane(graph, stream);
    if (error) {
        discard(graph);
        return error;
    }
    list_append(&captures, &graph->in_captures);
    aicpu_capture_count++;
    return ACL_SUCCESS;
}

aclError aicpu_capture_begin(struct aicpu_stream *stream, aclmdlRICaptureMode mode)
{
    lock_captures();
    return unlock_captures(begin(stream, mode));
}

static aclError check_complete(const struct aicpu_graph *graph)
{
    if (graph->is_spoiled)
        return aicpu_fail(
            ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED,
            "an illegal call has spoiled the capture; see that call's message, and capture again");
    uint32_t lane;
    AICPU_TRY(aicpu_graph_find_unjoined(graph, &lane));
    const struct aicpu_stream *loose = captured_stream(graph, lane);
    if (lane && !loose)
        return aicpu_fail(ACL_ERROR_RT_STREAM_UNJOINED,
                          "a stream joined the capture, and was destroyed before it led back");
    if (lane)
        return aicpu_fail(
            ACL_ERROR_RT_STREAM_UNJOINED,
            "stream %d joined the capture, and does not lead back; end its work with a "
            "record that the first stream waits for",
            loose->id);
    return ACL_SUCCESS;
}

static aclError end(struct aicpu_stream *stream, void **handle)
{
    struct aicpu_graph *graph = graph_of(stream);
    if (!graph || lane_of_sink(stream->sink)->index)
        return aicpu_fail(ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED,
                          "no capture began on stream %d; pass the stream of aclmdlRICaptureBegin",
                          stream->id);
    if (graph->mode != ACL_MODEL_RI_CAPTURE_MODE_RELAXED &&
        !pthread_equal(graph->thread, pthread_self()))
        return aicpu_fail(
            ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD,
            "another thread began this capture; end it there, or use the RELAXED mode");
    stop_capturing(graph);
    aclError error = check_complete(graph);
    if (error)
        discard(graph);
    else if ((error = aicpu_graph_make_lanes(graph, stream->context)))
        aicpu_graph_destroy(aicpu_handle_of(&graph->object));
    else
        *handle = aicpu_handle_of(&graph->object);
    return error;
}

aclError aicpu_capture_end(struct aicpu_stream *stream, void **graph)
{
    lock_captures();
    return unlock_captures(end(stream, graph));
}

aclmdlRICaptureStatus aicpu_capture_status(struct aicpu_stream *stream, void **graph)
{
    lock_captures();
    const struct aicpu_graph *found = graph_of(stream);
    *graph = found ? aicpu_handle_of(&found->object) : NULL;
    const bool is_spoiled = found && found->is_spoiled;
    pthread_mutex_unlock(&lock);
    if (is_spoiled)
        return ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED;
    return found ? ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE : ACL_MODEL_RI_CAPTURE_STATUS_NONE;
}

bool aicpu_graph_is_capturing(const struct aicpu_graph *graph)
{
    pthread_mutex_lock(&lock);
    const bool is_capturing = list_is_linked(&graph->in_captures);
    pthread_mutex_unlock(&lock);
    return is_capturing;
}

/* The capture in progress that holds the event's latest record, or NULL. */
static struct aicpu_graph *capture_of(const struct aicpu_event *event)
{
    struct aicpu_graph *graph =
        (struct aicpu_graph *)aicpu_table_find(&aicpu_graphs, event->captured_in);
    return graph && list_is_linked(&graph->in_captures) ? graph : NULL;
}

static aclError add_node(struct aicpu_stream *stream, struct aicpu_node fields)
{
    struct aicpu_node *node = aicpu_node_new(aicpu_site_of_call(), 1);
    if (!node)
        return ACL_ERROR_RT_MEMORY_ALLOCATION;
    node->kind = fields.kind;
    node->lane = lane_of_sink(stream->sink)->index;
    node->action = fields.action;
    node->edge = fields.edge;
    node->seconds = fields.seconds;
    node->table = fields.table;
    node->event = fields.event;
    aicpu_graph_append(graph_of(stream), node);
    return ACL_SUCCESS;
}

static aclError capture_wait(const struct aicpu_event *event, struct aicpu_stream *stream,
                             uint32_t seconds)
{
    struct aicpu_graph *graph = capture_of(event);
    struct aicpu_graph *own = graph_of(stream);
    if (!graph)
        return spoil(own, ACL_ERROR_RT_CAPTURE_DEPENDENCY,
                     "the event was not recorded in this capture; record it there first, or wait "
                     "with ACL_EVENT_WAIT_EXTERNAL");
    if (own && own != graph)
        return spoil(
            own, ACL_ERROR_STREAM_CAPTURE_CONFLICT,
            "the event was recorded in another capture; link graphs with the EXTERNAL flags");
    if (stream->traits.is_default)
        return spoil(graph, ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT,
                     "the default stream cannot join a capture; use one from aclrtCreateStream");
    if (!own)
        AICPU_TRY(add_lane(graph, stream));
    return add_node(stream, (struct aicpu_node){ .kind = AICPU_NODE_EDGE,
                                                 .action = AICPU_WAIT,
                                                 .edge = event->edge,
                                                 .seconds = seconds });
}

static aclError check_external_use(struct aicpu_event *event, struct aicpu_graph *graph,
                                   enum aicpu_event_action action, bool is_external)
{
    if (event->captured_as == (is_external ? AICPU_EVENT_INTERNAL : AICPU_EVENT_EXTERNAL))
        return aicpu_fail(
            ACL_ERROR_INVALID_PARAM,
            "captures cannot use one event both with and without the EXTERNAL flags; use two");
    bool is_repeat = false;
    pthread_mutex_lock(&graph->nodes_lock);
    for (const struct aicpu_node *node = graph->nodes; is_external && node; node = node->next)
        is_repeat |= node->event == aicpu_handle_of(&event->object) && node->action == action;
    pthread_mutex_unlock(&graph->nodes_lock);
    if (is_repeat)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "a graph has only one such operation on an event; use another event");
    event->captured_as = is_external ? AICPU_EVENT_EXTERNAL : AICPU_EVENT_INTERNAL;
    return ACL_SUCCESS;
}

static aclError capture_action(struct aicpu_event *event, enum aicpu_event_action action,
                               struct aicpu_stream *stream, uint32_t seconds, bool is_external)
{
    struct aicpu_graph *graph = graph_of(stream);
    const bool is_notify = event->traits.kind == AICPU_EVENT_NOTIFY;
    if (graph && graph->is_spoiled)
        return refuse_spoiled();
    if (graph && !is_notify && !event->traits.is_external)
        AICPU_TRY(check_external_use(event, graph, action, is_external));
    if (is_external || is_notify || event->traits.is_external)
        return add_node(stream,
                        (struct aicpu_node){ .kind = AICPU_NODE_EVENT,
                                             .action = action,
                                             .seconds = seconds,
                                             .table = is_notify ? &aicpu_notifies : &aicpu_events,
                                             .event = aicpu_handle_of(&event->object) });
    /* Only a wait brings a stream here that is not capturing. */
    if (action == AICPU_WAIT || !graph)
        return capture_wait(event, stream, seconds);
    /* Each replay starts with fresh edges, which is all that a reset could ask for. */
    if (action == AICPU_RESET)
        return ACL_SUCCESS;
    event->captured_in = aicpu_handle_of(&graph->object);
    event->edge = graph->edge_count++;
    return add_node(stream, (struct aicpu_node){ .kind = AICPU_NODE_EDGE,
                                                 .action = AICPU_RECORD,
                                                 .edge = event->edge });
}

aclError aicpu_capture_event(struct aicpu_event *event, enum aicpu_event_action action,
                             struct aicpu_stream *stream, uint32_t seconds, bool is_external)
{
    if (aicpu_captures_exist()) {
        lock_captures();
        if (graph_of(stream) || (action == AICPU_WAIT && !is_external && capture_of(event)))
            return unlock_captures(capture_action(event, action, stream, seconds, is_external));
        if (action == AICPU_RECORD)
            event->captured_in = NULL;
        pthread_mutex_unlock(&lock);
    }
    if (is_external)
        return aicpu_fail(
            ACL_ERROR_RT_STREAM_NOT_CAPTURED,
            "the EXTERNAL flag needs a capturing stream; outside a capture use the DEFAULT one");
    return aicpu_event_submit(event, action, stream, seconds);
}

static bool forbids_unsafe_calls(const struct aicpu_graph *graph)
{
    if (pthread_equal(graph->thread, pthread_self()))
        return graph->mode != ACL_MODEL_RI_CAPTURE_MODE_RELAXED &&
               aicpu_thread.capture_mode != ACL_MODEL_RI_CAPTURE_MODE_RELAXED;
    return graph->mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL &&
           aicpu_thread.capture_mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;
}

static bool forbids(const struct aicpu_graph *graph, enum aicpu_hazard hazard, const void *object)
{
    const struct aicpu_stream *stream = object;
    const struct aicpu_context *context = object;
    switch (hazard) {
    case AICPU_WAITS_FOR_STREAM:
        return graph_of(stream) == graph;
    case AICPU_WAITS_FOR_EVENT:
        return capture_of(object) == graph;
    case AICPU_WAITS_FOR_CONTEXT:
        return aicpu_handle_of(&context->object) == graph->context;
    case AICPU_USES_DEFAULT_STREAM:
        return aicpu_handle_of(&context->object) == graph->context &&
               (pthread_equal(graph->thread, pthread_self()) ||
                graph->mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL);
    case AICPU_COPIES_PAGEABLE:
        return graph_of(stream) == graph || forbids_unsafe_calls(graph);
    default:
        return forbids_unsafe_calls(graph);
    }
}

aclError aicpu_capture_refuse(enum aicpu_hazard hazard, const void *object)
{
    static const struct {
        aclError code;
        const char *text;
    } refusals[] = {
        [AICPU_WAITS_FOR_STREAM] = { ACL_ERROR_RT_STREAM_CAPTURED,
                                     "the stream's tasks are only being stored; do this after the "
                                     "capture" },
        [AICPU_WAITS_FOR_EVENT] = { ACL_ERROR_RT_EVENT_CAPTURED,
                                    "the event's record is only being stored; do this after the "
                                    "capture" },
        [AICPU_WAITS_FOR_CONTEXT] = { ACL_ERROR_RT_STREAM_CAPTURED,
                                      "some of the context's tasks are only being stored; do this "
                                      "after the capture" },
        [AICPU_USES_DEFAULT_STREAM] = { ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT,
                                        "the default stream cannot be used meanwhile; pass the "
                                        "capturing stream" },
        [AICPU_TOUCHES_MEMORY] = { ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT,
                                   "this call acts at once, and no replay repeats it; use its "
                                   "Async form, or the RELAXED mode" },
        [AICPU_COPIES_PAGEABLE] = { ACL_ERROR_RT_CAPTURE_MODE_BLOCK_ASYNC,
                                    "a copy of pageable memory has to wait for its stream; use "
                                    "memory from aclrtMallocHost" },
    };
    aclError error = ACL_SUCCESS;
    lock_captures();
    list_for_each(link, &captures) {
        struct aicpu_graph *graph = container_of(link, struct aicpu_graph, in_captures);
        const aclError code = refusals[hazard].code;
        if (forbids(graph, hazard, object))
            error = spoil(graph, code, "this spoils a capture: %s", refusals[hazard].text);
    }
    return unlock_captures(error);
}
