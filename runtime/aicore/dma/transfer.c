#include "aicore/dma/transfer.h"

#include <pthread.h>

#include "aicore/numeric/integer.h"
#include "aicore/simd/convert.h"
#include "aicore/simd/elementwise.h"

/* Atomic stores take a lock for each stripe of global memory, so that cores which add to different
 * places do not wait for each other. An element belongs to the stripe that holds its first byte. */
#define STRIPE_BYTES 4096
#define LOCK_BITS 6

static struct {
    _Alignas(64) pthread_mutex_t mutex;
} locks[1 << LOCK_BITS];

__attribute__((constructor)) static void make_locks(void)
{
    for (size_t i = 0; i < sizeof locks / sizeof *locks; i++)
        pthread_mutex_init(&locks[i].mutex, NULL);
}

/* The hash spreads the rows of a matrix whose pitch is a power of two. */
static pthread_mutex_t *lock_of(const char *at)
{
    const uint64_t stripe = (uintptr_t)at / STRIPE_BYTES;
    return &locks[stripe * UINT64_C(0x9E3779B97F4A7C15) >> (64 - LOCK_BITS)].mutex;
}

static void unlock(void *lock)
{
    pthread_mutex_unlock(lock);
}

static void combine_in_stripe(char *at, const char *from, size_t count, enum aicore_atomic mode,
                              enum aicore_dtype dtype)
{
    pthread_mutex_t *lock = lock_of(at);
    pthread_mutex_lock(lock);
    /* The kernel's address may be bad, and a fault must not leave the lock held. */
    aicore_services->run_push_cleanup(unlock, lock);
    elementwise_apply(mode == AICORE_ATOMIC_ADD   ? AICORE_OP_ADD
                      : mode == AICORE_ATOMIC_MAX ? AICORE_OP_MAX
                                                  : AICORE_OP_MIN,
                      dtype, at, at, from, count);
    if (!(aicore_current->control & CONTROL_KEEPS_INF_NAN))
        convert_to_finite(at, dtype, count);
    aicore_services->run_pop_cleanup();
    pthread_mutex_unlock(lock);
}

void dma_write(char *at, const void *from, size_t size, enum aicore_atomic mode,
               enum aicore_dtype dtype)
{
    if (mode == AICORE_ATOMIC_NONE) {
        memmove(at, from, size);
        return;
    }
    const size_t element = dtype_bytes(dtype, 1);
    aicore_services->cancel_disable();
    for (size_t done = 0, count; done + element <= size; done += count * element) {
        const size_t room = STRIPE_BYTES - (uintptr_t)(at + done) % STRIPE_BYTES;
        count = min_size((size - done) / element, divide_up(room, element));
        combine_in_stripe(at + done, (const char *)from + done, count, mode, dtype);
    }
    aicore_services->cancel_enable();
}

uint64_t dma_pattern(const void *element, size_t size)
{
    uint64_t pattern = 0;
    memcpy(&pattern, element, size);
    for (size_t bits = 8 * size; bits < 64; bits *= 2)
        pattern |= pattern << bits;
    return pattern;
}

void dma_spread(char *to, size_t size, uint64_t pattern)
{
    const size_t words = size / sizeof pattern;
#pragma omp simd
    for (size_t i = 0; i < words; i++)
        memcpy(to + i * sizeof pattern, &pattern, sizeof pattern);
    for (size_t i = words * sizeof pattern; i < size; i++, pattern >>= 8)
        to[i] = (char)pattern;
}
