#include "runtime/check/fixture.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>

aclrtStream one, two, three;
int *a, *b, *fresh, *pinned;

static bool is_lazy;

/* The checker reports under its lock, and a test reads these after it has waited for the device. */
static char findings[16384];
static int finding_count;
static bool exit_fails;

__attribute__((format(printf, 3, 0))) static void collect(const char *level, const char *kind,
                                                          const char *format, va_list args)
{
    char text[4096];
    vsnprintf(text, sizeof text, format, args);
    const size_t used = strlen(findings);
    snprintf(findings + used, sizeof findings - used, "%s: %s: %s\n", level, kind, text);
    finding_count++;
}

__attribute__((format(printf, 2, 3))) static void collect_error(const char *kind,
                                                                const char *format, ...)
{
    va_list args;
    va_start(args, format);
    collect("error", kind, format, args);
    va_end(args);
}

__attribute__((format(printf, 2, 3))) static void collect_warning(const char *kind,
                                                                  const char *format, ...)
{
    va_list args;
    va_start(args, format);
    collect("warning", kind, format, args);
    va_end(args);
}

static void note_failure_exit(void)
{
    exit_fails = true;
}

void start_checker(const char *schedule, const char *workers)
{
    static struct aicpu_services services;
    cr_assert(check_services, "the checker is not attached");
    services = *check_services;
    services.log_error = collect_error;
    services.log_warning = collect_warning;
    services.set_failure_exit = note_failure_exit;
    check_services = &services;

    start_bare();
    setenv("AICPU_SCHEDULE", schedule, 1);
    setenv("AICPU_WORKERS", workers, 1);
    is_lazy = strcmp(schedule, "lazy") == 0;
    assert_ok(aclrtSetDevice(0));
    one = new_stream();
    two = new_stream();
    three = new_stream();
    a = new_device_memory(SIZE);
    b = new_device_memory(SIZE);
    fresh = allocate(SIZE);
    pinned = new_pinned_memory(SIZE);
}

/* Tests free nothing. Turning the checker off spares each the time of reporting its leaks. */
__attribute__((destructor)) static void stop(void)
{
    check_services = NULL;
}

void start_eager(void)
{
    start_checker("eager", "4");
}

void start_lazy(void)
{
    start_checker("lazy", "4");
}

static const char *assert_one(const char *level, const char *kind)
{
    assert_ok(aclrtSynchronizeDevice());
    char start[64];
    snprintf(start, sizeof start, "%s: %s: ", level, kind);
    cr_assert(finding_count == 1 && strstr(findings, start) == findings,
              "expected one \"%s\", and got %d findings:\n%s", start, finding_count, findings);
    assert_equal(exit_fails, strcmp(level, "error") == 0);
    return findings;
}

const char *assert_error(const char *kind)
{
    return assert_one("error", kind);
}

const char *assert_warning(const char *kind)
{
    return assert_one("warning", kind);
}

void assert_no_finding(void)
{
    assert_ok(aclrtSynchronizeDevice());
    cr_assert(finding_count == 0 && !exit_fails, "expected no finding, and got:\n%s", findings);
}

uint32_t fill(void *operands)
{
    const struct operands *on = operands;
    for (size_t i = 0; i < on->count; i++)
        store(&on->to[i], 7);
    return 0;
}

uint32_t add(void *operands)
{
    const struct operands *on = operands;
    for (size_t i = 0; i < on->count; i++) {
        const int old = load(&on->to[i]);
        const int added = load(&on->from[i]);
        store(&on->to[i], old + added);
    }
    return 0;
}

uint32_t sum(void *operands)
{
    const struct operands *on = operands;
    unsigned total = 0;
    for (size_t i = 0; i < on->count; i++)
        total += (unsigned)load(&on->from[i]);
    store(on->to, (int)total);
    return 0;
}

int *allocate(size_t size)
{
    void *memory = NULL;
    assert_ok(aclrtMalloc(&memory, size, ACL_MEM_MALLOC_HUGE_FIRST));
    return memory;
}

int *new_mapped_memory(void)
{
    int *page = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ok(aclrtHostRegisterV2(page, SIZE, ACL_HOST_REG_MAPPED));
    return page;
}

void await(aclrtStream stream)
{
    assert_ok(aclrtSynchronizeStream(stream));
}

void order(aclrtStream first, aclrtStream then)
{
    aclrtEvent event = new_event();
    assert_ok(aclrtRecordEvent(event, first));
    assert_ok(aclrtStreamWaitEvent(then, event));
    assert_ok(aclrtDestroyEvent(event));
}

void let_finish(aclrtStream stream)
{
    static atomic_int reached;
    if (is_lazy)
        return;
    reached = 0;
    assert_ok(launch_count(stream, 1, &reached));
    await_at_least(&reached, 1);
}

void download(aclrtStream stream)
{
    assert_ok(aclrtMemcpyAsync(pinned, SIZE, a, SIZE, ACL_MEMCPY_DEFAULT, stream));
}

void upload(aclrtStream stream)
{
    assert_ok(aclrtMemcpyAsync(a, SIZE, pinned, SIZE, ACL_MEMCPY_DEFAULT, stream));
}

struct check_actor new_actor(void)
{
    struct check_actor actor = { .key = check_key(check_new_timeline(), 0) };
    check_actor_begin_epoch(&actor);
    return actor;
}

struct check_access_record record_of(struct check_actor *actor, enum check_kind kind,
                                     unsigned bytes)
{
    static const struct check_origin origin;
    return (struct check_access_record){ check_actor_epoch(actor), &origin, sizeof(int),
                                         (uint16_t)kind, (uint16_t)bytes };
}
