/* point.h: a position in a stream, which hosts and events can wait for. */
#ifndef AICPU_CORE_STATE_POINT_H
#define AICPU_CORE_STATE_POINT_H

#include <stdint.h>

/* The first `count` tasks of a stream. It stays meaningful after the stream has been destroyed. */
struct aicpu_point {
    struct aicpu_stream *stream;
    uint64_t count;
};

#endif
