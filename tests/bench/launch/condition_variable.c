/* condition_variable.c: the textbook queue. Signals come after the unlock, which is its best form.
 */
#include <pthread.h>
#include <stdbool.h>

#include "contender.h"
#include "measure.h"

#define SLOTS 1024

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_work = PTHREAD_COND_INITIALIZER;
static pthread_cond_t has_progressed = PTHREAD_COND_INITIALIZER;
static pthread_t consumer;
static struct job slots[SLOTS];
static uint64_t launched, finished;
static bool is_closing;
static _Alignas(128) uint64_t digest[16];

static void *consume(void *unused)
{
    pthread_mutex_lock(&lock);
    while (!is_closing) {
        const uint64_t end = launched;
        if (finished == end) {
            pthread_cond_wait(&has_work, &lock);
            continue;
        }
        pthread_mutex_unlock(&lock);
        for (uint64_t i = finished; i < end; i++)
            run_job(&slots[i % SLOTS]);
        pthread_mutex_lock(&lock);
        finished = end;
        pthread_mutex_unlock(&lock);
        pthread_cond_signal(&has_progressed);
        pthread_mutex_lock(&lock);
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

static uint64_t *open_queue(void)
{
    is_closing = false;
    BENCH_CHECK(pthread_create(&consumer, NULL, consume, NULL) == 0);
    return digest;
}

static void launch(const struct job *job)
{
    pthread_mutex_lock(&lock);
    while (launched - finished == SLOTS)
        pthread_cond_wait(&has_progressed, &lock);
    slots[launched++ % SLOTS] = *job;
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&has_work);
}

static void synchronize(void)
{
    pthread_mutex_lock(&lock);
    while (finished < launched)
        pthread_cond_wait(&has_progressed, &lock);
    pthread_mutex_unlock(&lock);
}

static void close_queue(void)
{
    pthread_mutex_lock(&lock);
    is_closing = true;
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&has_work);
    pthread_join(consumer, NULL);
}

const struct contender condition_variable = { "condition variable", open_queue, launch, synchronize,
                                              close_queue };
