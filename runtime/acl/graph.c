/* graph.c: capturing work, and replaying it. */
#include <errno.h>
#include <string.h>

#include "acl/entry.h"
#include "core/base/json.h"

static aclError check_mode(aclmdlRICaptureMode mode)
{
    if ((unsigned)mode > ACL_MODEL_RI_CAPTURE_MODE_RELAXED)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d is no mode; pass one of the ACL_MODEL_RI_CAPTURE_MODE_ values",
                          (int)mode);
    return ACL_SUCCESS;
}

aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode mode)
{
    AICPU_ENTER();
    AICPU_TRY(check_mode(mode));
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_own_stream(stream, &found));
    return aicpu_capture_begin(found, mode);
}

aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI *model)
{
    AICPU_ENTER();
    AICPU_NEED(model);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_own_stream(stream, &found));
    return aicpu_capture_end(found, model);
}

aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus *status, aclmdlRI *model)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(status);
    struct aicpu_stream *found;
    AICPU_TRY(aicpu_need_stream(stream, &found));
    *status = aicpu_capture_status(found, model ? model : &(aclmdlRI){ NULL });
    return ACL_SUCCESS;
}

aclError aclmdlRICaptureThreadExchangeMode(aclmdlRICaptureMode *mode)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(mode);
    AICPU_TRY(check_mode(*mode));
    const aclmdlRICaptureMode before = (aclmdlRICaptureMode)aicpu_thread.capture_mode;
    aicpu_thread.capture_mode = (int)*mode;
    *mode = before;
    return ACL_SUCCESS;
}

static aclError need_graph(aclmdlRI handle, struct aicpu_graph **graph)
{
    *graph = (struct aicpu_graph *)aicpu_table_find(&aicpu_graphs, handle);
    return *graph ? ACL_SUCCESS : aicpu_table_refuse(&aicpu_graphs, handle);
}

static aclError need_finished_graph(aclmdlRI handle, struct aicpu_graph **graph)
{
    AICPU_TRY(need_graph(handle, graph));
    if (aicpu_captures_exist() && aicpu_graph_is_capturing(*graph))
        return aicpu_fail(ACL_ERROR_RT_MODEL_CAPTURED,
                          "the model is still being captured; call aclmdlRICaptureEnd first");
    return ACL_SUCCESS;
}

aclError aclmdlRIExecuteAsync(aclmdlRI model, aclrtStream stream)
{
    AICPU_ENTER();
    struct aicpu_graph *graph;
    struct aicpu_stream *found;
    AICPU_TRY(need_finished_graph(model, &graph));
    AICPU_TRY(aicpu_need_own_stream(stream, &found));
    if (graph->context != aicpu_thread.context)
        return aicpu_fail(ACL_ERROR_RT_MODEL_CONTEXT,
                          "the model was captured in another context; switch with "
                          "aclrtSetCurrentContext, or capture it again");
    if (found->sink)
        return aicpu_fail(
            ACL_ERROR_RT_STREAM_CAPTURED,
            "stream %d is capturing, and a graph cannot hold another; replay it elsewhere",
            found->id);
    return aicpu_graph_replay(graph, found);
}

aclError aclmdlRIDestroy(aclmdlRI model)
{
    AICPU_ENTER();
    struct aicpu_graph *graph;
    AICPU_TRY(need_finished_graph(model, &graph));
    return aicpu_graph_destroy(model);
}

aclError aclmdlRISetName(aclmdlRI model, const char *name)
{
    AICPU_ENTER_ANYWHERE();
    struct aicpu_graph *graph;
    AICPU_TRY(need_graph(model, &graph));
    AICPU_NEED(name);
    pthread_mutex_lock(&graph->replay_lock);
    (void)snprintf(graph->name, sizeof graph->name, "%s", name);
    pthread_mutex_unlock(&graph->replay_lock);
    return ACL_SUCCESS;
}

aclError aclmdlRIGetName(aclmdlRI model, uint32_t capacity, char *name)
{
    AICPU_ENTER_ANYWHERE();
    struct aicpu_graph *graph;
    AICPU_TRY(need_graph(model, &graph));
    AICPU_NEED(name);
    pthread_mutex_lock(&graph->replay_lock);
    const size_t size = strlen(graph->name) + 1;
    if (size <= capacity)
        memcpy(name, graph->name, size);
    pthread_mutex_unlock(&graph->replay_lock);
    return size <= capacity ? ACL_SUCCESS
                            : aicpu_fail(ACL_ERROR_INVALID_PARAM,
                                         "the name takes %zu bytes; pass a larger buffer", size);
}

/* Each node takes one unit of time, in the order of capture. */
aclError aclmdlRIDebugJsonPrint(aclmdlRI model, const char *path, uint32_t is_verbose)
{
    AICPU_ENTER_ANYWHERE();
    struct aicpu_graph *graph;
    AICPU_TRY(need_finished_graph(model, &graph));
    AICPU_NEED(path);
    json_auto_t *events = json_array();
    for (const struct aicpu_node *node = graph->nodes; node; node = node->next) {
        const struct aicpu_site *site = node->task.site;
        json_array_append_new(
            events, json_pack("{so ss si si sI si s{so*}}", "name", aicpu_json_string(site->name),
                              "ph", "X", "pid", 0, "tid", node->lane, "ts",
                              (json_int_t)json_array_size(events), "dur", 1, "args", "at",
                              is_verbose ? aicpu_json_string(aicpu_site_place(site)) : NULL));
    }
    if (json_dump_file(events, path, JSON_INDENT(1)))
        return aicpu_fail(ACL_ERROR_INVALID_FILE, "cannot write %s: %s; pass another path", path,
                          strerror(errno));
    return ACL_SUCCESS;
}
