// graph.h: captures the tasks of streams, and replays them. A graph is named by the runtime's
// handle.
#pragma once

#include "device/runtime.h"

namespace stand_in
{

// These three act on the current stream.
void begin_capture(aclmdlRICaptureMode mode);
aclmdlRI end_capture();
void replay(aclmdlRI graph);

// The runtime cannot destroy a graph with pending replays. Such a graph is only marked, and the
// next call of either function tries again.
void drop_graph(aclmdlRI graph);
void destroy_dropped_graphs();

} // namespace stand_in
