#include "core/state/sanitizer.h"

#include "core/state/observer.h"

#define IF_LINKED(symbol) __asm__(symbol) __attribute__((weak, visibility("default")))

void tsan_release(void *address) IF_LINKED("__tsan_release");
void tsan_acquire(void *address) IF_LINKED("__tsan_acquire");
void asan_poison(const void *start, size_t size) IF_LINKED("__asan_poison_memory_region");

/* An instrumented runtime has to show its order through its own atomics. */
#ifdef __SANITIZE_THREAD__
#define NEEDS_HINTS false
#else
#define NEEDS_HINTS (tsan_release != NULL)
#endif

void aicpu_sanitizer_release(void *address)
{
    if (NEEDS_HINTS)
        tsan_release(address);
}

void aicpu_sanitizer_acquire(void *address)
{
    if (NEEDS_HINTS)
        tsan_acquire(address);
}

void aicpu_sanitizer_forbid(void *start, size_t size)
{
    /* An instrumented runtime is under test itself, and its tests use the padding. */
#ifdef __SANITIZE_ADDRESS__
    (void)start, (void)size;
#else
    if (asan_poison)
        asan_poison(start, size);
#endif
}

static void task_submitted(struct aicpu_point point, struct aicpu_task *task)
{
    (void)point;
    aicpu_sanitizer_release(task);
}

static void task_begins(struct aicpu_stream *stream, struct aicpu_task *task)
{
    (void)stream;
    aicpu_sanitizer_acquire(task);
}

static void task_ends(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run)
{
    (void)task, (void)has_run;
    aicpu_sanitizer_release(stream);
}

static void host_saw(struct aicpu_point point)
{
    aicpu_sanitizer_acquire(point.stream);
}

static void latch_set(struct aicpu_stream *stream, struct aicpu_latch *latch)
{
    (void)stream;
    aicpu_sanitizer_release(latch);
}

static void host_saw_latch(struct aicpu_latch *latch)
{
    aicpu_sanitizer_acquire(latch);
}

/* Between workers, and through events, the order passes the scheduler's lock, which TSan sees. */
void aicpu_sanitizer_follow_streams(void)
{
    static struct aicpu_observer hints = { .task_submitted = task_submitted,
                                           .task_begins = task_begins,
                                           .task_ends = task_ends,
                                           .latch_set = latch_set,
                                           .host_saw = host_saw,
                                           .host_saw_latch = host_saw_latch };
    if (NEEDS_HINTS)
        aicpu_observer_attach(&hints);
}
