/* ParallelFor: its ranges, its threads, and what becomes of a range that fails. */
#include <pthread.h>
#include <sched.h>

#include "runtime/operator/fixtures.h"

TestSuite(operator_parallel, .init = start_bare);

typedef void range_function(void *work, int64_t begin, int64_t end);

#define MAX_ITEMS 3000

struct tally {
    int64_t unit;
    atomic_int visits[MAX_ITEMS];
    atomic_int misplaced;
};

static void visit(void *work, int64_t begin, int64_t end)
{
    struct tally *tally = work;
    tally->misplaced += begin >= end || (tally->unit > 0 && begin % tally->unit != 0);
    for (int64_t i = begin; i < end; i++)
        tally->visits[i]++;
}

Test(operator_parallel, each_item_is_visited_once)
{
    static struct tally tally;
    unsigned seed = 1;
    for (int round = 0; round < 300; round++) {
        const int64_t total = rand_r(&seed) % (round % 2 ? MAX_ITEMS : 40) - 2;
        const int64_t units[] = { -1, 0, 1, 7, total / 4, total, INT64_MAX };
        tally = (struct tally){ .unit = units[rand_r(&seed) % COUNT_OF(units)] };
        assert_equal(aicpu_abi_op_parallel_for(total, tally.unit, visit, &tally), STATUS_OK);
        int wrong = tally.misplaced;
        for (int64_t i = 0; i < MAX_ITEMS; i++)
            wrong += tally.visits[i] != (i < total);
        assert_equal(wrong, 0);
    }
}

static void add_length(void *sum, int64_t begin, int64_t end)
{
    *(_Atomic int64_t *)sum += end - begin;
}

Test(operator_parallel, the_largest_total_does_not_overflow)
{
    const int64_t units[] = { 1, 3, INT64_MAX / 2 + 1, INT64_MAX / 33, INT64_MAX };
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        _Atomic int64_t sum = 0;
        aicpu_abi_op_parallel_for(INT64_MAX, units[i], add_length, (void *)&sum);
        assert_equal(sum, INT64_MAX);
    }
}

/* A loop of two ranges that are sure to run at the same time: one on the caller, one on a worker.
 */
struct pair {
    void (*on_caller)(struct pair *pair);
    void (*on_helper)(struct pair *pair);
    pthread_t caller;
    atomic_int arrived;
    _Atomic uint64_t steps;
    atomic_bool has_returned;
    char *edge;
    pthread_mutex_t mutex;
};

static void meet(void *work, int64_t begin, int64_t end)
{
    (void)begin, (void)end;
    struct pair *pair = work;
    pair->arrived++;
    while (pair->arrived < 2)
        sched_yield();
    (pthread_equal(pair->caller, pthread_self()) ? pair->on_caller : pair->on_helper)(pair);
}

static uint32_t run_pair(void *work, struct aicpu_op_node *context)
{
    (void)context;
    struct pair *pair = work;
    pair->caller = pthread_self();
    pair->arrived = 0;
    const uint32_t status = aicpu_abi_op_parallel_for(2, 1, meet, pair);
    pair->has_returned = true;
    return status;
}

static void take_a_step(struct pair *pair)
{
    pair->steps++;
}

static void step_for_ever(struct pair *pair)
{
    for (;;)
        pair->steps++;
}

static void fault(struct pair *pair)
{
    *(volatile char *)pair->edge = 1;
}

static void call_abort(struct pair *pair)
{
    (void)pair;
    abort();
}

static void throw_exception(struct pair *pair)
{
    (void)pair;
    aicpu_abi_op_uncaught_exception("too far");
}

static void fault_under_the_mutex(struct pair *pair)
{
    pthread_mutex_lock(&pair->mutex);
    pair->steps++;
    fault(pair);
}

static void wait_for_the_mutex(struct pair *pair)
{
    while (!pair->steps)
        sched_yield();
    pthread_mutex_lock(&pair->mutex);
}

static void define_pair(struct pair *pair, void (*on_caller)(struct pair *),
                        void (*on_helper)(struct pair *))
{
    *pair = (struct pair){ on_caller, on_helper, .edge = edge_of_memory(),
                           .mutex = PTHREAD_MUTEX_INITIALIZER };
    define_operator("Pair", run_pair, pair);
}

/* A range that had outlived its loop would go on stepping while the pool runs another loop. */
static void assert_ranges_have_ended(const struct pair *pair)
{
    const uint64_t steps = pair->steps;
    struct pair other = { .on_caller = take_a_step, .on_helper = take_a_step };
    assert_equal(run_pair(&other, NULL), STATUS_OK);
    assert_equal(pair->steps, steps);
}

Test(operator_parallel, the_caller_and_a_worker_run_ranges_with_no_acl_call)
{
    struct pair pair = { .on_caller = take_a_step, .on_helper = take_a_step };
    assert_equal(run_pair(&pair, NULL), STATUS_OK);
    assert_equal(pair.steps, 2);
}

Test(operator_parallel, a_loop_that_used_to_be_light_still_gets_help)
{
    struct pair pair = { .on_caller = take_a_step,
                         .on_helper = take_a_step,
                         .caller = pthread_self() };
    for (int round = 0; round <= 1000; round++) {
        pair.arrived = round < 1000 ? 2 : 0;
        assert_equal(aicpu_abi_op_parallel_for(2, 1, meet, &pair), STATUS_OK);
    }
    assert_equal(pair.steps, 2002);
}

Test(operator_parallel, a_kernel_on_a_stream_gets_help_even_with_one_worker,
     .init = start_on_one_worker)
{
    static struct pair pair;
    define_pair(&pair, take_a_step, take_a_step);
    assert_ok(launch_operator("Pair", NULL));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(pair.steps, 2);
}

static void run_inner_loops(void *sum, int64_t begin, int64_t end)
{
    for (int64_t i = begin; i < end; i++)
        aicpu_abi_op_parallel_for(100, 1, add_length, sum);
}

Test(operator_parallel, loops_nest)
{
    _Atomic int64_t sum = 0;
    assert_equal(aicpu_abi_op_parallel_for(200, 1, run_inner_loops, (void *)&sum), STATUS_OK);
    assert_equal(sum, 200 * 100);
}

static void assert_pair_fails(void (*on_caller)(struct pair *), void (*on_helper)(struct pair *),
                              const char *cause)
{
    static struct pair pair;
    define_pair(&pair, on_caller, on_helper);
    assert_equal(run_operator("Pair"), STATUS_INNER_ERROR);
    const char *text = take_stderr();
    assert_has(text, cause);
    assert_has(text, ") of ParallelFor");
    assert_equal(occurrences(text, "aicpu: error"), 1);
    cr_assert(!pair.has_returned);
    assert_ranges_have_ended(&pair);
}

Test(operator_parallel, a_fault_in_either_range_ends_the_other_and_the_kernel)
{
    cr_redirect_stderr();
    assert_pair_fails(fault, step_for_ever, "Pair failed: segmentation fault");
    assert_pair_fails(step_for_ever, fault, "Pair failed: segmentation fault");
    assert_pair_fails(take_a_step, call_abort, "Pair failed: abort");
    assert_pair_fails(wait_for_the_mutex, fault_under_the_mutex, "segmentation fault");
}

static void run_failing_inner_loop(struct pair *pair)
{
    struct pair inner = { .on_caller = step_for_ever, .on_helper = fault, .edge = pair->edge };
    run_pair(&inner, NULL);
}

Test(operator_parallel, a_fault_in_an_inner_loop_ends_the_outer_one)
{
    cr_redirect_stderr();
    assert_pair_fails(step_for_ever, run_failing_inner_loop, "segmentation fault");
}

Test(operator_parallel, after_an_exception_the_loop_returns_an_error)
{
    cr_redirect_stderr();
    static struct pair pair;
    define_pair(&pair, take_a_step, throw_exception);
    assert_equal(run_operator("Pair"), STATUS_INNER_ERROR);
    cr_assert(pair.has_returned);
    assert_has(take_stderr(), "Pair failed: uncaught exception: too far, in range [");
}

Test(operator_parallel, a_fault_outside_any_kernel_fails_only_the_loop)
{
    cr_redirect_stderr();
    struct pair pair = { .on_caller = fault, .on_helper = step_for_ever, .edge = edge_of_memory() };
    assert_equal(run_pair(&pair, NULL), STATUS_INNER_ERROR);
    assert_has(take_stderr(), "ParallelFor failed: segmentation fault");
}

Test(operator_parallel, the_time_limit_ends_a_range_that_the_caller_waits_for,
     .init = start_on_device)
{
    cr_redirect_stderr();
    static struct pair pair;
    define_pair(&pair, take_a_step, step_for_ever);
    assert_ok(aclrtSetOpExecuteTimeOutV2(50000, &(uint64_t){ 0 }));
    assert_ok(launch_operator("Pair", NULL));
    assert_equal(aclrtSynchronizeStream(NULL), ACL_ERROR_RT_AICPU_TIMEOUT);
    assert_ok(aclrtSetOpExecuteTimeOutV2(0, &(uint64_t){ 0 }));
    assert_equal(occurrences(take_stderr(), "Pair failed: it outran its time limit"), 1);
    assert_ranges_have_ended(&pair);
}

Test(operator_parallel, aborting_the_stream_ends_every_range, .init = start_on_device)
{
    static struct pair pair;
    define_pair(&pair, step_for_ever, step_for_ever);
    aclrtStream stream = new_stream();
    assert_ok(launch_operator("Pair", stream));
    await_at_least(&pair.arrived, 2);
    assert_ok(aclrtStreamAbort(stream));
    (void)aclrtSynchronizeStream(stream);
    cr_assert(!pair.has_returned);
    assert_ranges_have_ended(&pair);
}

static void recurse(void *unused, int64_t begin, int64_t end)
{
    (void)begin, (void)end;
    aicpu_abi_op_parallel_for(1, 1, recurse, unused);
}

static uint32_t recurse_for_ever(void *unused, struct aicpu_op_node *context)
{
    (void)context;
    return aicpu_abi_op_parallel_for(1, 1, recurse, unused);
}

Test(operator_parallel, endless_nesting_is_a_stack_overflow, .init = start_on_one_worker)
{
    cr_redirect_stderr();
    define_operator("Recurse", recurse_for_ever, NULL);
    assert_ok(launch_operator("Recurse", NULL));
    assert_equal(aclrtSynchronizeStream(NULL), ACL_ERROR_RT_AICPU_EXCEPTION);
    assert_has(take_stderr(), "Recurse failed: stack overflow");
}
