// A serial flow-graph node, which is oneTBB's queue in order. It may run jobs on the waiting
// thread.
#include <memory>
#include <oneapi/tbb/flow_graph.h>

#include "contender.h"

namespace
{

struct Queue {
    tbb::flow::graph graph;
    tbb::flow::function_node<job> node{ graph, tbb::flow::serial, [](const job &job) {
                                           run_job(&job);
                                           return tbb::flow::continue_msg();
                                       } };
};

std::unique_ptr<Queue> queue;
alignas(128) uint64_t digest[16];

uint64_t *open_graph()
{
    queue = std::make_unique<Queue>();
    return digest;
}

} // namespace

const contender onetbb = { "oneTBB", open_graph, [](const job *job) { queue->node.try_put(*job); },
                           [] { queue->graph.wait_for_all(); }, [] { queue.reset(); } };
