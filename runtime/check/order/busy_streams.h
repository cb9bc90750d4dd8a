/* busy_streams.h: counts the streams that have unfinished tasks. Everything here needs the lock. */
#ifndef AICPU_CHECK_ORDER_BUSY_STREAMS_H
#define AICPU_CHECK_ORDER_BUSY_STREAMS_H

#include <stdbool.h>
#include <stdint.h>

/* `key` is that of the stream's actor. */
void check_stream_becomes_busy(uint64_t key);
void check_stream_becomes_idle(uint64_t key);

bool check_any_stream_is_busy(void);

/* Whether any stream is busy, apart from the one that the actor with this key belongs to. */
bool check_others_have_work(uint64_t key);

#endif
