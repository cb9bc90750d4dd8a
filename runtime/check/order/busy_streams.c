#include "check/order/busy_streams.h"

#include <stddef.h>

#include "check/order/vector_clock.h"

/* The number of busy streams, and the sum of their keys. When only one is busy, the sum is its
 * key. */
static size_t busy_count;
static uint64_t busy_keys;

bool check_others_have_work(uint64_t key)
{
    return busy_count > 1 || (busy_count == 1 && busy_keys != check_timeline_key(key));
}

void check_stream_becomes_busy(uint64_t key)
{
    busy_count++;
    busy_keys += key;
}

void check_stream_becomes_idle(uint64_t key)
{
    busy_count--;
    busy_keys -= key;
}

bool check_any_stream_is_busy(void)
{
    return busy_count != 0;
}
