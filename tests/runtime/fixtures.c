#include "runtime/fixtures.h"

#include <glob.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define SECONDS_UNTIL_HUNG 120

void check_equal(long long actual, long long expected, const char *what, const char *file, int line)
{
    cr_assert(actual == expected, "%s:%d: %s is %lld, not %lld", file, line, what, actual,
              expected);
}

void check_has(const char *text, const char *part, const char *file, int line)
{
    cr_assert(text && strstr(text, part), "%s:%d: \"%s\" is not in: %s", file, line, part,
              text ? text : "NULL");
}

void check_ok(aclError result, const char *call, const char *file, int line)
{
    if (result == ACL_SUCCESS)
        return;
    const char *cause = aclGetRecentErrMsg();
    cr_assert_fail("%s:%d: %s returned %d: %s", file, line, call, result, cause ? cause : "");
}

void check_fails(aclError result, aclError code, const char *part, const char *call,
                 const char *file, int line)
{
    check_equal(result, code, call, file, line);
    check_equal(aclrtGetLastError(ACL_RT_THREAD_LEVEL), code, "the last error", file, line);
    check_has(aclGetRecentErrMsg(), part, file, line);
}

void start_bare(void)
{
    static const char *const settings[] = {
        "AICPU_ALLOW_OVERRUNS", "AICPU_DEVICES", "AICPU_FILL",
        "AICPU_SCHEDULE",       "AICPU_SOC",     "AICPU_STRICT",
        "AICPU_TRACE",          "AICPU_WORKERS", "ASCEND_RT_VISIBLE_DEVICES"
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        unsetenv(settings[i]);
    alarm(SECONDS_UNTIL_HUNG);
}

static void start_with(const char *setting, const char *value)
{
    start_bare();
    setenv(setting, value, 1);
    assert_ok(aclrtSetDevice(0));
}

void start_on_device(void)
{
    start_with("AICPU_WORKERS", "4");
}

void start_on_one_worker(void)
{
    start_with("AICPU_WORKERS", "1");
}

void start_on_first_of_two_devices(void)
{
    start_with("AICPU_DEVICES", "2");
}

aclrtContext new_context(int32_t device)
{
    aclrtContext context = NULL;
    assert_ok(aclrtCreateContext(&context, device));
    return context;
}

aclrtContext current_context(void)
{
    aclrtContext context = NULL;
    assert_ok(aclrtGetCurrentContext(&context));
    return context;
}

aclrtStream new_stream(void)
{
    aclrtStream stream = NULL;
    assert_ok(aclrtCreateStream(&stream));
    return stream;
}

aclrtEvent new_event(void)
{
    aclrtEvent event = NULL;
    assert_ok(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC));
    return event;
}

void *new_device_memory(size_t size)
{
    void *memory = NULL;
    assert_ok(aclrtMalloc(&memory, size, ACL_MEM_MALLOC_HUGE_FIRST));
    assert_ok(aclrtMemset(memory, size, 0, size));
    return memory;
}

void *new_pinned_memory(size_t size)
{
    void *memory = NULL;
    assert_ok(aclrtMallocHost(&memory, size));
    return memset(memory, 0, size);
}

bool is_complete(aclrtEvent event)
{
    aclrtEventRecordedStatus status;
    assert_ok(aclrtQueryEventStatus(event, &status));
    return status == ACL_EVENT_RECORDED_STATUS_COMPLETE;
}

aclrtStream new_held_stream(void)
{
    aclrtStream stream = new_stream();
    assert_ok(aicpu_stream_hold(stream));
    return stream;
}

size_t pending(aclrtStream stream)
{
    size_t count = 0;
    assert_ok(aicpu_stream_pending(stream, NULL, 0, &count));
    return count;
}

char *edge_of_memory(void)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_equal(mprotect(pages, page, PROT_READ | PROT_WRITE), 0);
    return pages + page;
}

static uint32_t count(void *args)
{
    atomic_fetch_add(*(atomic_int **)args, 1);
    return 0;
}

aclError launch_count(aclrtStream stream, int64_t blocks, atomic_int *counter)
{
    return aicpu_launch(count, blocks, stream, &counter, sizeof counter);
}

static uint32_t return_result(void *args)
{
    return *(uint32_t *)args;
}

aclError launch_result(aclrtStream stream, uint32_t result)
{
    return aicpu_launch(return_result, 1, stream, &result, sizeof result);
}

void await_at_least(const atomic_int *counter, int value)
{
    while (*counter < value)
        sched_yield();
}

static uint32_t wait_at_gate(void *args)
{
    struct gate *gate = *(void **)args;
    gate->arrived++;
    await_at_least(&gate->open, 1);
    gate->passed++;
    return 0;
}

void queue_gate(aclrtStream stream, int64_t blocks, struct gate *gate)
{
    assert_ok(aicpu_launch(wait_at_gate, blocks, stream, &gate, sizeof(void *)));
}

void hold(aclrtStream stream, struct gate *gate)
{
    queue_gate(stream, 1, gate);
    await_at_least(&gate->arrived, 1);
}

static bool is_asleep(pid_t thread)
{
    char text[256];
    snprintf(text, sizeof text, "/proc/self/task/%d/stat", thread);
    FILE *file = fopen(text, "r");
    if (!file || !fgets(text, sizeof text, file))
        abort();
    fclose(file);
    return strstr(text, ") S ") != NULL;
}

struct opener {
    struct gate *gate;
    pid_t watched;
};

static void *watch_and_open(void *argument)
{
    const struct opener opener = *(struct opener *)argument;
    free(argument);
    while (!is_asleep(opener.watched))
        sched_yield();
    opener.gate->open = 1;
    return NULL;
}

void open_when_blocked(struct gate *gate)
{
    struct opener *opener = malloc(sizeof *opener);
    *opener = (struct opener){ gate, gettid() };
    pthread_t thread;
    /* Not a Criterion assertion: this thread would sleep while it reports. */
    if (pthread_create(&thread, NULL, watch_and_open, opener) != 0)
        abort();
    pthread_detach(thread);
}

void on_another_thread(void *(*function)(void *), void *argument)
{
    pthread_t thread;
    assert_equal(pthread_create(&thread, NULL, function, argument), 0);
    assert_equal(pthread_join(thread, NULL), 0);
}

int thread_count(void)
{
    glob_t threads;
    assert_equal(glob("/proc/self/task/*", 0, NULL, &threads), 0);
    const int total = (int)threads.gl_pathc;
    globfree(&threads);
    return total;
}

const char *take_stderr(void)
{
    static char text[16384];
    FILE *pipe = cr_get_redirected_stderr();
    clearerr(pipe);
    text[fread(text, 1, sizeof text - 1, pipe)] = '\0';
    return text;
}

int occurrences(const char *text, const char *part)
{
    int total = 0;
    for (; (text = strstr(text, part)); text++)
        total++;
    return total;
}
