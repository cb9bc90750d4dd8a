/* fixtures.h: what the suites of the host interface share.
 *
 * Criterion runs each test in a new process, so each meets a fresh runtime, and may set the
 * environment before its first call. No test waits on the clock: work is held at gates.
 */
#ifndef TESTS_FIXTURES_H
#define TESTS_FIXTURES_H

#include <aicpu/aicpu.h>
#include <aicpu/testing.h>
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define MIB ((size_t)1 << 20)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define assert_equal(actual, expected)                                                             \
    check_equal((long long)(actual), (long long)(expected), #actual, __FILE__, __LINE__)
#define assert_has(text, part) check_has(text, part, __FILE__, __LINE__)
#define assert_ok(call) check_ok(call, #call, __FILE__, __LINE__)

/* The call returns `code`, makes it the last error, and leaves a message that holds `part`. */
#define assert_fails(call, code, part) check_fails(call, code, part, #call, __FILE__, __LINE__)

/* A step of a held stream starts a wait that cannot end. */
#define assert_blocks(stream)                                                                      \
    assert_fails(aicpu_stream_step(stream), ACL_ERROR_RT_STREAM_NOT_COMPLETE, "cannot end yet")

/* The same, for the commonest code. */
#define assert_invalid(call, part) assert_fails(call, ACL_ERROR_INVALID_PARAM, part)

void check_equal(long long actual, long long expected, const char *what, const char *file,
                 int line);
void check_has(const char *text, const char *part, const char *file, int line);
void check_ok(aclError result, const char *call, const char *file, int line);
void check_fails(aclError result, aclError code, const char *part, const char *call,
                 const char *file, int line);

/* Suites start with one of these. Each clears the caller's settings, and ends a test that hangs. */
void start_bare(void);
void start_on_device(void);
void start_on_one_worker(void);
void start_on_first_of_two_devices(void);

/* Each fails the test unless it succeeds. Memory comes zeroed. */
aclrtContext new_context(int32_t device);
aclrtContext current_context(void);
aclrtStream new_stream(void);
aclrtEvent new_event(void);
void *new_device_memory(size_t size);
void *new_pinned_memory(size_t size);
bool is_complete(aclrtEvent event);

aclrtStream new_held_stream(void);
size_t pending(aclrtStream stream);

/* The end of a page that can be used, and the start of one that cannot. */
char *edge_of_memory(void);

/* Queues a kernel that adds 1 to the counter in each block. */
aclError launch_count(aclrtStream stream, int64_t blocks, atomic_int *counter);

/* Queues a kernel that returns `result`. */
aclError launch_result(aclrtStream stream, uint32_t result);

/* A kernel spins at a gate until it opens. Gates are static, so that they outlive their kernels. */
struct gate {
    atomic_int arrived;
    atomic_int open;
    atomic_int passed;
};

/* Queues a kernel that waits at the gate. */
void queue_gate(aclrtStream stream, int64_t blocks, struct gate *gate);

/* The same with one block, returning once it spins there. */
void hold(aclrtStream stream, struct gate *gate);

/* Opens the gate when the calling thread next sleeps. A call that returns without waiting thus
 * finds that nothing has passed. */
void open_when_blocked(struct gate *gate);

void await_at_least(const atomic_int *counter, int value);

/* Runs the function on a new thread, and waits for it. */
void on_another_thread(void *(*function)(void *), void *argument);

int thread_count(void);

/* What was printed since cr_redirect_stderr(), or since the last call. */
const char *take_stderr(void);

int occurrences(const char *text, const char *part);

#endif
