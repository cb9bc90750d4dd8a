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

// A graph with pending replays is only marked, and a later call destroys it.
void destroy_graph(aclmdlRI graph);

} // namespace stand_in
