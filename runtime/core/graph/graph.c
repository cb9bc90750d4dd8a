#include "core/graph/graph.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/log.h"
#include "core/context/device.h"
#include "core/pool/scheduler_lock.h"
#include "core/state/error.h"
#include "core/stream/failure.h"

static void construct(struct aicpu_object *object)
{
    struct aicpu_graph *graph = (struct aicpu_graph *)object;
    pthread_mutex_init(&graph->nodes_lock, NULL);
    pthread_mutex_init(&graph->replay_lock, NULL);
}

static const struct aicpu_table_kind graph_kind = {
    .noun = "model",
    .maker = "aclmdlRICaptureEnd",
    .tag = 0xA6,
    .size = sizeof(struct aicpu_graph),
    .construct = construct,
};

struct aicpu_table aicpu_graphs = AICPU_TABLE_INITIALIZER(&graph_kind);

struct aicpu_graph *aicpu_graph_new(void)
{
    struct aicpu_graph *graph = (struct aicpu_graph *)aicpu_table_take(&aicpu_graphs);
    if (!graph) {
        (void)aicpu_fail_no_memory("a graph");
        return NULL;
    }
    graph->is_spoiled = false;
    graph->lane_count = graph->edge_count = 0;
    graph->end = &graph->nodes;
    graph->name[0] = '\0';
    aicpu_table_publish(&aicpu_graphs, &graph->object);
    return graph;
}

struct aicpu_node *aicpu_node_new(const struct aicpu_site *site, size_t cells)
{
    struct aicpu_node *node = aligned_alloc(AICPU_CELL, sizeof *node + (cells - 1) * AICPU_CELL);
    if (node)
        *node = (struct aicpu_node){ .task = { .site = site, .cells = (uint32_t)cells } };
    else
        (void)aicpu_fail_no_memory("a graph");
    return node;
}

void aicpu_graph_append(struct aicpu_graph *graph, struct aicpu_node *node)
{
    pthread_mutex_lock(&graph->nodes_lock);
    *graph->end = node;
    graph->end = &node->next;
    pthread_mutex_unlock(&graph->nodes_lock);
}

static struct aicpu_node *reverse(struct aicpu_node *node)
{
    struct aicpu_node *reversed = NULL;
    while (node) {
        struct aicpu_node *next = node->next;
        node->next = reversed;
        reversed = node;
        node = next;
    }
    return reversed;
}

/* Goes backwards: a lane is joined from the point where a joined lane awaits its record. */
aclError aicpu_graph_find_unjoined(const struct aicpu_graph *graph, uint32_t *lane)
{
    bool *is_joined = calloc((size_t)graph->lane_count + graph->edge_count, sizeof *is_joined);
    if (!is_joined)
        return aicpu_fail_no_memory("a graph");
    bool *is_awaited = is_joined + graph->lane_count;
    is_joined[0] = true;
    *lane = 0;
    struct aicpu_node *last = reverse(graph->nodes);
    for (const struct aicpu_node *node = last; node && !*lane; node = node->next) {
        if (node->kind == AICPU_NODE_EDGE && node->action == AICPU_RECORD)
            is_joined[node->lane] |= is_awaited[node->edge];
        else if (node->kind == AICPU_NODE_EDGE)
            is_awaited[node->edge] = true;
        if (!is_joined[node->lane])
            *lane = node->lane;
    }
    reverse(last);
    free(is_joined);
    return ACL_SUCCESS;
}

aclError aicpu_graph_make_lanes(struct aicpu_graph *graph, struct aicpu_context *context)
{
    const uint32_t count = graph->lane_count;
    for (graph->lane_count = 1; graph->lane_count < count; graph->lane_count++) {
        struct aicpu_stream *stream;
        AICPU_TRY(aicpu_context_add_stream(context, true, &stream));
        graph->lanes[graph->lane_count] = aicpu_handle_of(&stream->object);
    }
    return ACL_SUCCESS;
}

static struct aicpu_stream *lane_of(const struct aicpu_graph *graph, uint32_t lane)
{
    return (struct aicpu_stream *)aicpu_table_find(&aicpu_streams, graph->lanes[lane]);
}

/* The kernel's library stays loaded for the graph's sake, but on the device it is gone. */
static void warn_if_unloaded(const struct aicpu_site *site)
{
    if (site->function && !aicpu_handle_of(site->function) && aicpu_site_claim_report(site))
        aicpu_log_warning("launch",
                          "a graph replays %s, whose binary has been unloaded. It runs here, but "
                          "the device no longer has its code; unload after the last replay\n"
                          "  captured at %s",
                          site->name, aicpu_site_place(site));
}

static aclError replay_task(const struct aicpu_node *node, struct aicpu_stream *stream)
{
    warn_if_unloaded(node->task.site);
    const size_t payload = (node->task.cells - 1) * (size_t)AICPU_CELL;
    struct aicpu_task *task;
    AICPU_TRY(aicpu_stream_reserve(stream, node->task.site, payload, &task));
    memcpy(task->operands, node->task.operands, sizeof task->operands);
    memcpy(aicpu_task_payload(task), &node->task + 1, payload);
    aicpu_stream_commit(stream, task, node->type);
    return ACL_SUCCESS;
}

static aclError replay_order(const struct aicpu_node *node, struct aicpu_stream *stream,
                             struct aicpu_latch **edges)
{
    if (node->kind == AICPU_NODE_EVENT) {
        struct aicpu_event *event;
        AICPU_TRY(aicpu_event_find(node->table, node->event, &event));
        return aicpu_event_submit(event, node->action, stream, node->seconds);
    }
    if (node->action == AICPU_WAIT)
        return aicpu_latch_submit_wait(edges[node->edge], stream, node->seconds, NULL);
    edges[node->edge] = aicpu_latch_new(AICPU_LATCH_EDGE, node->edge);
    return edges[node->edge] ? aicpu_latch_submit_set(edges[node->edge], stream, NULL)
                             : ACL_ERROR_RT_MEMORY_ALLOCATION;
}

static enum aicpu_outcome run_end(struct aicpu_stream *stream, struct aicpu_task *task)
{
    const struct aicpu_graph *graph = *(struct aicpu_graph **)aicpu_task_operands(task);
    for (uint32_t lane = 1; lane < graph->lane_count; lane++)
        if (lane_of(graph, lane))
            aicpu_stream_pass_failure(lane_of(graph, lane), stream);
    return AICPU_DONE;
}

static void finish_end(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    (void)stream, (void)has_run;
    /* Pairs with aicpu_graph_destroy(), which may follow at once. */
    (*(struct aicpu_graph **)aicpu_task_operands(task))->replays--;
}

static const struct aicpu_task_type end_type = { .run = run_end, .finish = finish_end };

static aclError replay_nodes(const struct aicpu_graph *graph, struct aicpu_stream *origin,
                             struct aicpu_latch **edges)
{
    for (const struct aicpu_node *node = graph->nodes; node; node = node->next) {
        struct aicpu_stream *stream = node->lane ? lane_of(graph, node->lane) : origin;
        if (!stream)
            return aicpu_table_refuse(&aicpu_streams, graph->lanes[node->lane]);
        /* Reports show where the node was captured. */
        aicpu_thread.replayed = node->task.site;
        AICPU_TRY(node->kind == AICPU_NODE_TASK ? replay_task(node, stream)
                                                : replay_order(node, stream, edges));
    }
    return ACL_SUCCESS;
}

aclError aicpu_graph_replay(struct aicpu_graph *graph, struct aicpu_stream *stream)
{
    struct aicpu_latch **edges = calloc(graph->edge_count + 1, sizeof(struct aicpu_latch *));
    if (!edges)
        return aicpu_fail_no_memory("a replay");
    pthread_mutex_lock(&graph->replay_lock);
    graph->replays++;
    for (uint32_t lane = 1; lane < graph->lane_count; lane++) {
        aicpu_scheduler_lock();
        if (lane_of(graph, lane))
            lane_of(graph, lane)->parent = stream;
        aicpu_scheduler_unlock();
    }
    aclError error = replay_nodes(graph, stream, edges);
    aicpu_thread.replayed = NULL;
    if (!error)
        error = aicpu_stream_submit(stream, &end_type, &graph, sizeof(struct aicpu_graph *), NULL);
    if (error)
        graph->replays--;
    pthread_mutex_unlock(&graph->replay_lock);
    for (uint32_t i = 0; i < graph->edge_count; i++)
        aicpu_latch_unref(edges[i]);
    free(edges);
    return error;
}

aclError aicpu_graph_destroy(void *handle)
{
    struct aicpu_graph *graph = (struct aicpu_graph *)aicpu_table_find(&aicpu_graphs, handle);
    if (graph && graph->replays)
        return aicpu_fail(ACL_ERROR_RT_MODEL_RUNNING,
                          "a replay has yet to end; synchronize its stream first");
    if (!graph || !aicpu_table_revoke(&graph->object, handle))
        return aicpu_table_refuse(&aicpu_graphs, handle);
    for (uint32_t lane = 1; lane < graph->lane_count; lane++)
        if (lane_of(graph, lane))
            aicpu_context_remove_stream(graph->lanes[lane]);
    while (graph->nodes) {
        struct aicpu_node *node = graph->nodes;
        graph->nodes = node->next;
        free(node);
    }
    free(graph->lanes);
    graph->lanes = NULL;
    aicpu_table_give_back(&aicpu_graphs, &graph->object);
    return ACL_SUCCESS;
}
