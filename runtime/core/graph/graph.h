/* graph.h: a graph is captured work, which can be replayed many times.
 *
 * It is a list of nodes, in the order of their capture. Each stream that took part in the capture
 * is a "lane", and each node belongs to one lane. A replay submits lane 0 to the stream that the
 * program names, and each other lane to a hidden stream of the graph's own. An event between two
 * lanes is an "edge", and gets a new latch in every replay.
 */
#ifndef AICPU_CORE_GRAPH_GRAPH_H
#define AICPU_CORE_GRAPH_GRAPH_H

#include <acl/acl_rt.h>

#include "core/context/event.h"

#define AICPU_GRAPH_NAME_SIZE 513

enum aicpu_node_kind {
    AICPU_NODE_TASK,
    AICPU_NODE_EDGE,  /* a record or a wait that stays inside the graph */
    AICPU_NODE_EVENT, /* an action on an event or a notify of the program's */
};

struct aicpu_node {
    struct aicpu_node *next;
    enum aicpu_node_kind kind;
    uint32_t lane;
    const struct aicpu_task_type *type;
    enum aicpu_event_action action;
    uint32_t edge;
    uint32_t seconds;
    const struct aicpu_table *table;
    void *event;
    struct aicpu_task task; /* its payload follows; only its site counts unless it is a task */
};

struct aicpu_graph {
    struct aicpu_object object;
    void *context; /* a handle */

    /* Under the captures' lock. While it captures, the lanes are the program's own streams. */
    struct aicpu_link in_captures; /* linked while it captures */
    aclmdlRICaptureMode mode;
    pthread_t thread;
    _Atomic bool is_spoiled;
    struct aicpu_capture_lane *capture_lanes; /* a list, which only capture.c reads */
    void **lanes;                             /* handles */
    uint32_t lane_count;
    uint32_t edge_count;

    pthread_mutex_t nodes_lock; /* taken after a stream's */
    struct aicpu_node *nodes;
    struct aicpu_node **end;

    pthread_mutex_t replay_lock; /* taken before a stream's; guards the name too */
    _Atomic uint64_t replays;    /* that have yet to end */
    char name[AICPU_GRAPH_NAME_SIZE];
};

extern struct aicpu_table aicpu_graphs;

/* Each records the failure if it returns NULL. */
struct aicpu_graph *aicpu_graph_new(void);
struct aicpu_node *aicpu_node_new(const struct aicpu_site *site, size_t cells);

void aicpu_graph_append(struct aicpu_graph *graph, struct aicpu_node *node);

/* A lane whose last node does not lead to the end of lane 0, or 0 if there is none. */
aclError aicpu_graph_find_unjoined(const struct aicpu_graph *graph, uint32_t *lane);

/* Replaces the streams that were captured with its own. */
aclError aicpu_graph_make_lanes(struct aicpu_graph *graph, struct aicpu_context *context);

aclError aicpu_graph_replay(struct aicpu_graph *graph, struct aicpu_stream *stream);

/* Its lanes must be its own, or none. */
aclError aicpu_graph_destroy(void *handle);

#endif
