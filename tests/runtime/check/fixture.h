/* fixture.h: runs plain C under the checker, with no compiler involved.
 *
 * The checker is linked into the test program, which is not instrumented. So the checker sees the
 * runtime's calls, and only those accesses that go through load() and store(). Everything else that
 * a test does, such as waiting for a counter, is invisible to it and gives no order.
 */
#ifndef TESTS_CHECK_FIXTURE_H
#define TESTS_CHECK_FIXTURE_H

#include "check/order/access_record.h"
#include "runtime/fixtures.h"

/* What instrumented code calls. */
void tsan_read4(const void *address) __asm__("__tsan_read4");
void tsan_write4(void *address) __asm__("__tsan_write4");

#define load(address) (tsan_read4(address), *(const volatile int *)(address))
#define store(address, value) (tsan_write4(address), (void)(*(volatile int *)(address) = (value)))

/* The arguments of every kernel. */
struct operands {
    int *to;
    int *from;
    size_t count;
};

/* Each takes `count` ints: it writes to[i], adds from[i] to it, or puts the sum of `from` in *to.
 */
uint32_t fill(void *operands);
uint32_t add(void *operands);
uint32_t sum(void *operands);

#define launch_blocks(kernel, blocks, stream, ...)                                                 \
    assert_ok(aicpu_launch_at(#kernel, __FILE__, __LINE__, kernel, blocks, stream,                 \
                              &(struct operands){ __VA_ARGS__ }, sizeof(struct operands)))
#define launch(kernel, stream, ...) launch_blocks(kernel, 1, stream, __VA_ARGS__)

/* Each test starts with three streams, and four buffers of COUNT ints. `a` and `b` are zeroed
 * device memory, `fresh` is device memory that nothing has written, and `pinned` is the host's. */
#define COUNT 16
#define SIZE (COUNT * sizeof(int))
extern aclrtStream one, two, three;
extern int *a, *b, *fresh, *pinned;

/* For a test's `.init`. They choose AICPU_SCHEDULE, and collect findings instead of printing them.
 */
void start_eager(void);
void start_lazy(void);

/* The same, with any AICPU_SCHEDULE and AICPU_WORKERS. */
void start_checker(const char *schedule, const char *workers);

/* Defines a test that runs under both schedules, because a verdict must not depend on timing. */
#define SCENARIO(suite, name)                                                                      \
    static void name(void);                                                                        \
    Test(suite, name##_eager, .init = start_eager)                                                 \
    {                                                                                              \
        name();                                                                                    \
    }                                                                                              \
    Test(suite, name##_lazy, .init = start_lazy)                                                   \
    {                                                                                              \
        name();                                                                                    \
    }                                                                                              \
    static void name(void)

/* These wait for the device. There must be exactly one finding, whose text is returned; or none. */
const char *assert_error(const char *kind);
const char *assert_warning(const char *kind);
void assert_no_finding(void);

int *allocate(size_t size);

/* A page of the host's own memory, zeroed, and registered so that kernels may use its first SIZE
 * bytes. */
int *new_mapped_memory(void);

void await(aclrtStream stream);

/* Makes the later work of one stream wait for the earlier work of another, with an event. */
void order(aclrtStream first, aclrtStream then);

/* Under the eager schedule, waits for the stream without the checker seeing it: the timing is
 * lucky, but nothing is ordered. Under the lazy schedule, the stream's work stays queued. */
void let_finish(aclrtStream stream);

/* Queue a copy from `a` to `pinned`, and back. */
void download(aclrtStream stream);
void upload(aclrtStream stream);

/* For tests of the checker's parts. An actor on a timeline of its own; and its access now. */
struct check_actor new_actor(void);
struct check_access_record record_of(struct check_actor *actor, enum check_kind kind,
                                     unsigned bytes);

#endif
