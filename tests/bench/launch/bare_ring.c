/* bare_ring.c: the floor. One producer, one consumer, and both only spin. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "contender.h"
#include "measure.h"

#define SLOTS 1024
#define APART _Alignas(128)

static APART struct job slots[SLOTS];
static APART _Atomic uint64_t published; /* release in launch(), acquire in consume() */
static APART _Atomic uint64_t finished;  /* release in consume(), acquire in await() */
static APART _Atomic bool is_closing;    /* set in close_ring(), read in consume() */
static APART uint64_t digest[16];
static APART struct {
    uint64_t launched;
    uint64_t known_finished;
    pthread_t consumer;
} host;

static void *consume(void *unused)
{
    for (uint64_t done = 0; !atomic_load_explicit(&is_closing, memory_order_relaxed);) {
        const uint64_t end = atomic_load_explicit(&published, memory_order_acquire);
        if (end == done)
            continue;
        while (done < end)
            run_job(&slots[done++ % SLOTS]);
        atomic_store_explicit(&finished, done, memory_order_release);
    }
    return unused;
}

static uint64_t *open_ring(void)
{
    published = finished = host.launched = host.known_finished = 0;
    is_closing = false;
    BENCH_CHECK(pthread_create(&host.consumer, NULL, consume, NULL) == 0);
    return digest;
}

static void await(uint64_t count)
{
    while (host.known_finished < count)
        host.known_finished = atomic_load_explicit(&finished, memory_order_acquire);
}

static void launch(const struct job *job)
{
    if (host.launched >= SLOTS)
        await(host.launched - SLOTS + 1);
    slots[host.launched++ % SLOTS] = *job;
    atomic_store_explicit(&published, host.launched, memory_order_release);
}

static void synchronize(void)
{
    await(host.launched);
}

static void close_ring(void)
{
    is_closing = true;
    pthread_join(host.consumer, NULL);
}

const struct contender bare_ring = { "bare ring", open_ring, launch, synchronize, close_ring };
