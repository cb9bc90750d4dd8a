/* stress.c: random work on many streams and threads, checked against a sequential model.
 *
 *     stress [SEED [STEPS]]      STEPS is for each thread
 *
 * Threads share the streams and some device buffers. Whoever queues work on a buffer holds the
 * buffer's lock, orders the work after the buffer's event, and at once does the same work on the
 * buffer's model in host memory. So buffer and model must agree whenever that event has completed,
 * however the threads interleave. The seed fixes each thread's choices, but not the interleaving.
 */
#include <aicpu/aicpu.h>
#include <aicpu/testing.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define THREADS 4
#define STREAMS 6
#define BUFFERS 12
#define WORDS 128
#define BYTES (WORDS * sizeof(uint64_t))
#define MAX_PAYLOAD_WORDS 20000
#define DEFAULT_STEPS 4000

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define CHECK(call) check(call, __LINE__)

/* Users hold the lock for reading; replacing the stream takes it for writing. */
static struct lane {
    pthread_rwlock_t lock;
    aclrtStream stream; /* the first lane keeps the default stream */
    uint64_t identity;  /* differs for every stream that there has been */
} lanes[STREAMS];

static struct buffer {
    pthread_mutex_t lock;
    uint64_t *device;
    uint64_t model[WORDS];
    aclrtEvent event;     /* recorded after the latest work on it */
    uint64_t last_stream; /* the identity of that work's stream */
} buffers[BUFFERS];

struct mix_args {
    uint64_t *words;
    uint32_t blocks;
    _Atomic uint32_t started;
    size_t payload_words;
    uint64_t payload[];
};

struct actor {
    pthread_t thread;
    uint64_t random;
    uint64_t *pinned;
    struct mix_args *args;

    /* What it holds during a step. */
    aclrtStream stream;
    struct buffer *to;
    struct buffer *from;
};

static uint64_t seed = 1;
static uint64_t steps = DEFAULT_STEPS;
static aicpu_kernel blend_kernel;

static void check(aclError error, int line)
{
    if (error == ACL_SUCCESS)
        return;
    const char *message = aclGetRecentErrMsg();
    fprintf(stderr, "# stress.c:%d: error %d: %s\n", line, error, message ? message : "");
    _exit(1);
}

/* The finaliser of SplitMix64. */
static uint64_t scramble(uint64_t x)
{
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

static uint64_t draw(struct actor *actor)
{
    return scramble(actor->random += 0x9E3779B97F4A7C15);
}

static size_t below(struct actor *actor, size_t limit)
{
    return draw(actor) % limit;
}

/* Kernels. The results of the first two depend on the order of all work before them. */

/* Each block takes its own share of the words and of the payload. */
static uint32_t mix(void *copy)
{
    struct mix_args *args = copy;
    /* Relaxed: pairs with itself, so that it hides no race in the runtime. */
    const uint32_t block = atomic_fetch_add_explicit(&args->started, 1, memory_order_relaxed);
    uint64_t digest = 1;
    for (size_t i = block; i < args->payload_words; i += args->blocks)
        digest = digest * 31 + args->payload[i];
    for (size_t i = block; i < WORDS; i += args->blocks)
        args->words[i] = scramble(args->words[i] + digest);
    return block >= args->blocks || (uintptr_t)copy % 64 != 0;
}

static void blend(uint64_t *to, uint8_t index, double salt, const uint64_t *from)
{
    to[index] = scramble(to[index] + (uint64_t)salt) ^ from[index];
}

static uint32_t do_nothing(void *args)
{
    return args != NULL;
}

static uint32_t await_flag(void *args)
{
    /* Acquire: pairs with raise_flag(). */
    while (!atomic_load_explicit(*(_Atomic uint64_t **)args, memory_order_acquire))
        sched_yield();
    return 0;
}

static uint32_t raise_flag(void *args)
{
    /* Release: pairs with await_flag(). */
    atomic_store_explicit(*(_Atomic uint64_t **)args, 1, memory_order_release);
    return 0;
}

/* Steps. Each starts with its stream ordered after all earlier work on its two buffers. */

static void launch_mix(struct actor *actor)
{
    struct mix_args *args = actor->args;
    args->blocks = below(actor, 2) ? 1 : 1 + (uint32_t)below(actor, below(actor, 8) ? 6 : WORDS);
    args->payload_words = below(actor, below(actor, 40) ? 24 : MAX_PAYLOAD_WORDS);
    for (size_t i = 0; i < args->payload_words; i++)
        args->payload[i] = draw(actor);
    args->started = 0;
    args->words = actor->to->device;
    CHECK(aicpu_launch(mix, args->blocks, actor->stream, args,
                       sizeof *args + args->payload_words * sizeof(uint64_t)));

    /* This also spoils the arguments for a launch that has not copied them yet. */
    args->words = actor->to->model;
    for (uint32_t i = 0; i < args->blocks; i++)
        mix(args);
}

static void launch_blend(struct actor *actor)
{
    const uint8_t index = (uint8_t)below(actor, WORDS);
    const double salt = (double)below(actor, 1000000);
    const void *values[] = { &actor->to->device, &index, &salt, &actor->from->device };
    CHECK(aicpu_launch_values(blend_kernel, 1, actor->stream, values));
    blend(actor->to->model, index, salt, actor->from->model);
}

/* Long enough, at times, for the runtime to hold the submitter back. */
static void launch_burst(struct actor *actor)
{
    for (size_t left = below(actor, 3000); left > 0; left--)
        launch_blend(actor);
}

static void copy_on_device(struct actor *actor)
{
    /* Never all of it: a mistake that has been overwritten cannot be found. */
    const size_t first = below(actor, WORDS / 2);
    const size_t size = 1 + below(actor, BYTES / 8);
    CHECK(aclrtMemcpyAsync(actor->to->device + first, size, actor->from->device, size,
                           ACL_MEMCPY_DEVICE_TO_DEVICE, actor->stream));
    memcpy(actor->to->model + first, actor->from->model, size);
}

static void upload_pageable(struct actor *actor)
{
    const size_t index = below(actor, WORDS);
    const uint64_t word = draw(actor);
    CHECK(aclrtMemcpyAsync(actor->to->device + index, sizeof word, &word, sizeof word,
                           ACL_MEMCPY_HOST_TO_DEVICE, actor->stream));
    actor->to->model[index] = word;
}

static void compare(const struct buffer *buffer, const uint64_t *words)
{
    for (size_t i = 0; i < WORDS; i++) {
        if (words[i] != buffer->model[i]) {
            fprintf(stderr, "# word %zu of buffer %td differs from the model\n", i,
                    buffer - buffers);
            _exit(1);
        }
    }
}

static void poll_event(aclrtEvent event)
{
    for (;; sched_yield()) {
        aclrtEventRecordedStatus status;
        CHECK(aclrtQueryEventStatus(event, &status));
        if (status == ACL_EVENT_RECORDED_STATUS_COMPLETE)
            return;
    }
}

static void wait_somehow(struct actor *actor)
{
    aclrtEvent event = actor->to->event;
    CHECK(aclrtRecordEvent(event, actor->stream));
    const size_t way = below(actor, 10);
    if (way < 4)
        CHECK(aclrtSynchronizeStream(actor->stream));
    else if (way < 8)
        CHECK(aclrtSynchronizeEvent(event));
    else if (way < 9)
        CHECK(aclrtSynchronizeDevice());
    else
        poll_event(event);
}

static void download(struct actor *actor)
{
    CHECK(aclrtMemcpyAsync(actor->pinned, BYTES, actor->to->device, BYTES,
                           ACL_MEMCPY_DEVICE_TO_HOST, actor->stream));
    wait_somehow(actor);
    compare(actor->to, actor->pinned);
}

static void read_back(const struct buffer *buffer)
{
    uint64_t words[WORDS];
    CHECK(aclrtMemcpy(words, BYTES, buffer->device, BYTES, ACL_MEMCPY_DEVICE_TO_HOST));
    compare(buffer, words);
}

static void wait_and_read_back(struct actor *actor)
{
    wait_somehow(actor);
    read_back(actor->to);
    read_back(actor->from);
}

/* The old block is freed while the copy from it may still be pending. */
static void move_buffer(struct actor *actor)
{
    void *moved;
    CHECK(aclrtMalloc(&moved, BYTES, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclrtMemcpyAsync(moved, BYTES, actor->to->device, BYTES, ACL_MEMCPY_DEVICE_TO_DEVICE,
                           actor->stream));
    CHECK(aclrtFree(actor->to->device));
    actor->to->device = moved;
}

/* Streams may still be waiting for the old one. */
static void replace_event(struct actor *actor)
{
    aclrtEvent *event = &actor->to->event;
    CHECK(aclrtDestroyEvent(*event));
    CHECK(below(actor, 2) ? aclrtCreateEvent(event)
                          : aclrtCreateEventExWithFlag(event, ACL_EVENT_SYNC));
}

/* Destroys a stream that may be ready, running or waiting. Its successor must be unharmed. */
static void abandon_stream(struct actor *actor)
{
    aclrtStream stream;
    CHECK(aclrtCreateStream(&stream));
    for (size_t left = below(actor, 8); left > 0; left--) {
        if (below(actor, 3))
            CHECK(aicpu_launch(do_nothing, 1 + (int64_t)below(actor, 4), stream, NULL, 0));
        else
            CHECK(aclrtStreamWaitEvent(stream, actor->from->event));
    }
    /* What is held cannot run, and so is dropped. */
    if (below(actor, 2))
        CHECK(aicpu_stream_hold(stream));
    CHECK(aclrtDestroyStreamForce(stream));
}

/* Ends only if a new stream gets a worker while the blocks of another spin. */
static void spin_on_another_stream(struct actor *actor)
{
    void *flag;
    aclrtStream writer;
    CHECK(aclrtMalloc(&flag, sizeof(uint64_t), ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclrtMemset(flag, sizeof(uint64_t), 0, sizeof(uint64_t)));
    CHECK(aclrtCreateStream(&writer));
    CHECK(
        aicpu_launch(await_flag, 1 + (int64_t)below(actor, 3), actor->stream, &flag, sizeof flag));
    CHECK(aicpu_launch(raise_flag, 1, writer, &flag, sizeof flag));
    CHECK(aclrtSynchronizeStream(actor->stream));
    CHECK(aclrtDestroyStream(writer));
    CHECK(aclrtFree(flag));
}

/* About as long as a worker polls, so that launches meet workers on their way to sleep. */
static void rest(struct actor *actor)
{
    usleep((useconds_t)below(actor, 300));
}

static const struct step {
    size_t weight;
    void (*run)(struct actor *);
} step_kinds[] = {
    { 300, launch_mix },
    { 150, launch_blend },
    { 3, launch_burst },
    { 80, copy_on_device },
    { 15, upload_pageable },
    { 30, download },
    { 30, wait_and_read_back },
    { 15, move_buffer },
    { 20, replace_event },
    { 15, abandon_stream },
    { 10, rest },
    { 3, spin_on_another_stream },
};

static const struct step *choose_step(struct actor *actor)
{
    size_t total = 0;
    for (size_t i = 0; i < COUNT(step_kinds); i++)
        total += step_kinds[i].weight;
    const struct step *step = step_kinds;
    for (size_t ticket = below(actor, total); ticket >= step->weight; step++)
        ticket -= step->weight;
    return step;
}

static void take_buffer(struct buffer *buffer, const struct lane *lane)
{
    pthread_mutex_lock(&buffer->lock);
    if (buffer->last_stream != lane->identity)
        CHECK(aclrtStreamWaitEvent(lane->stream, buffer->event));
}

static void leave_buffer(struct buffer *buffer, const struct lane *lane)
{
    CHECK(aclrtRecordEvent(buffer->event, lane->stream));
    buffer->last_stream = lane->identity;
    pthread_mutex_unlock(&buffer->lock);
}

static void take_step(struct actor *actor)
{
    struct lane *lane = &lanes[below(actor, STREAMS)];
    const size_t to = below(actor, BUFFERS);
    const size_t from = (to + 1 + below(actor, BUFFERS - 1)) % BUFFERS;
    pthread_rwlock_rdlock(&lane->lock);
    take_buffer(&buffers[to < from ? to : from], lane);
    take_buffer(&buffers[to < from ? from : to], lane);

    actor->stream = lane->stream;
    actor->to = &buffers[to];
    actor->from = &buffers[from];
    choose_step(actor)->run(actor);

    leave_buffer(actor->to, lane);
    leave_buffer(actor->from, lane);
    pthread_rwlock_unlock(&lane->lock);
}

static void replace_stream(struct lane *lane)
{
    pthread_rwlock_wrlock(&lane->lock);
    CHECK(aclrtDestroyStream(lane->stream));
    CHECK(aclrtCreateStream(&lane->stream));
    lane->identity += STREAMS;
    pthread_rwlock_unlock(&lane->lock);
}

static void *act(void *context)
{
    static _Thread_local _Alignas(64) uint64_t args[MAX_PAYLOAD_WORDS + sizeof(struct mix_args)];
    struct actor *actor = context;
    actor->args = (struct mix_args *)args;
    CHECK(aclrtSetDevice(0));
    CHECK(aclrtMallocHost((void **)&actor->pinned, BYTES));
    for (uint64_t i = 0; i < steps; i++) {
        if (below(actor, 60) == 0)
            replace_stream(&lanes[1 + below(actor, STREAMS - 1)]);
        take_step(actor);
    }
    CHECK(aclrtFreeHost(actor->pinned));
    CHECK(aclrtResetDevice(0));
    return NULL;
}

static void set_up(void)
{
    static const aicpu_type params[] = { AICPU_POINTER, AICPU_UINT8, AICPU_DOUBLE, AICPU_POINTER };
    CHECK(aclInit(NULL));
    CHECK(aclrtSetDevice(0));
    CHECK(aicpu_describe(&blend_kernel, "blend", (aicpu_function)blend, AICPU_VOID, params,
                         COUNT(params)));
    for (size_t i = 0; i < STREAMS; i++) {
        pthread_rwlock_init(&lanes[i].lock, NULL);
        lanes[i].identity = i;
        if (i > 0)
            CHECK(aclrtCreateStream(&lanes[i].stream));
    }
    for (struct buffer *buffer = buffers; buffer < buffers + BUFFERS; buffer++) {
        pthread_mutex_init(&buffer->lock, NULL);
        CHECK(aclrtMalloc((void **)&buffer->device, BYTES, ACL_MEM_MALLOC_HUGE_FIRST));
        CHECK(aclrtMemset(buffer->device, BYTES, 0, BYTES));
        CHECK(aclrtCreateEvent(&buffer->event));
        CHECK(aclrtRecordEvent(buffer->event, NULL));
    }
}

static void tear_down(void)
{
    CHECK(aclrtSynchronizeDevice());
    for (struct buffer *buffer = buffers; buffer < buffers + BUFFERS; buffer++) {
        read_back(buffer);
        CHECK(aclrtDestroyEvent(buffer->event));
        CHECK(aclrtFree(buffer->device));
    }
    for (size_t i = 1; i < STREAMS; i++)
        CHECK(aclrtDestroyStream(lanes[i].stream));
    CHECK(aclrtResetDevice(0));
    CHECK(aclFinalize());
}

static void pin_to_one_cpu(void)
{
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET((size_t)sched_getcpu(), &cpus);
    CHECK(sched_setaffinity(0, sizeof cpus, &cpus));
}

static const struct setting {
    const char *name;
    const char *workers;
    bool is_pinned;
} settings[] = {
    { "the default pool", NULL, false },
    { "one worker", "1", false },
    { "eight workers", "8", false },
    { "pinned to one CPU", NULL, true },
};

static void run(const struct setting *setting)
{
    CHECK(setting->workers ? setenv("AICPU_WORKERS", setting->workers, 1)
                           : unsetenv("AICPU_WORKERS"));
    if (setting->is_pinned)
        pin_to_one_cpu();
    set_up();
    struct actor actors[THREADS] = { 0 };
    for (size_t i = 0; i < THREADS; i++) {
        actors[i].random = scramble(seed * THREADS + i);
        CHECK(pthread_create(&actors[i].thread, NULL, act, &actors[i]));
    }
    for (size_t i = 0; i < THREADS; i++)
        CHECK(pthread_join(actors[i].thread, NULL));
    tear_down();
}

/* In a process of its own, since the runtime reads its settings once. */
static bool passes(const struct setting *setting)
{
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        run(setting);
        exit(0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        perror("# stress");
        return false;
    }
    if (WIFSIGNALED(status))
        printf("# %s\n", strsignal(WTERMSIG(status)));
    return status == 0;
}

static bool parse(const char *text, uint64_t *number)
{
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return *text && !text[strspn(text, "0123456789")] && !errno;
}

int main(int argc, char **argv)
{
    if (argc > 3 || (argc > 1 && !parse(argv[1], &seed)) || (argc > 2 && !parse(argv[2], &steps))) {
        fprintf(stderr, "usage: %s [SEED [STEPS]], both whole numbers\n", argv[0]);
        return 2;
    }
    bool all_passed = true;
    printf("1..%zu\n", COUNT(settings));
    for (size_t i = 0; i < COUNT(settings); i++) {
        const bool passed = passes(&settings[i]);
        printf("%s %zu - %s, seed %ju, %ju steps\n", passed ? "ok" : "not ok", i + 1,
               settings[i].name, (uintmax_t)seed, (uintmax_t)steps);
        all_passed &= passed;
    }
    return !all_passed;
}
