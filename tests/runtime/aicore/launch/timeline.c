/* The lanes of AICPU_TRACE that show cores. */
#include <jansson.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/aicore/fixture/calls.h"
#include "runtime/aicore/fixture/pipes.h"

static char path[64];
static json_t *events;

#define TimelineTest(name) Test(timeline, name, .init = start_with_timeline)

static void start_with_timeline(void)
{
    cr_redirect_stderr();
    start_bare();
    snprintf(path, sizeof path, "/proc/self/fd/%d", memfd_create("timeline", 0));
    setenv("AICPU_TRACE", path, 1);
    setenv("AICPU_WORKERS", "4", 1);
    assert_ok(aclrtSetDevice(0));
    allocate_global_memory();
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double number_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const json_t *details_of(const json_t *event)
{
    return json_object_get(event, "args");
}

static double end_of(const json_t *slice)
{
    return number_of(slice, "ts") + number_of(slice, "dur");
}

/* The events whose key has this value. */
static json_t *events_with(const char *key, const char *value)
{
    static json_t *kept[16]; /* so that the leak checker stays quiet */
    static size_t count;
    if (!events)
        events = json_object_get(kept[count++] = json_load_file(path, 0, NULL), "traceEvents");
    json_t *found = kept[count++] = json_array();
    for (size_t i = 0; i < json_array_size(events); i++)
        if (!strcmp(text_of(json_array_get(events, i), key), value))
            json_array_append(found, json_array_get(events, i));
    return found;
}

static const char *lane_of(const json_t *event)
{
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *name = json_array_get(events, i);
        if (!strcmp(text_of(name, "name"), "thread_name") &&
            number_of(name, "pid") == number_of(event, "pid") &&
            number_of(name, "tid") == number_of(event, "tid"))
            return text_of(details_of(name), "name");
    }
    return "no lane";
}

static size_t count_on(const json_t *list, const char *lane)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(list); i++)
        count += !strcmp(lane_of(json_array_get(list, i)), lane);
    return count;
}

static bool lies_in_a_run(const json_t *event)
{
    const json_t *runs = events_with("cat", "core");
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        if (lane_of(run) == lane_of(event) && number_of(run, "ts") <= number_of(event, "ts") &&
            end_of(event) <= end_of(run))
            return true;
    }
    return false;
}

static void do_nothing(void) {}

TimelineTest(each_core_has_a_lane_of_its_name)
{
    static atomic_int counter;
    assert_ok(launch_count(new_stream(), 2, &counter));
    queue_kernel(new_stream(), (struct kernel){ do_nothing, MIX_1_2, .blocks = 2 });
    assert_ok(aclrtSynchronizeDevice());
    const json_t *runs = events_with("cat", "core");
    static const char *const lanes[] = { "AI CPU 0", "AI CPU 1", "AIC 0", "AIC 1",
                                         "AIV 0",    "AIV 1",    "AIV 2", "AIV 3" };
    cr_assert_eq(json_array_size(runs), COUNT_OF(lanes));
    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        cr_expect_eq(count_on(runs, lanes[i]), 1, "%s", lanes[i]);
}

static atomic_int started;

static void wait_for_the_other_launch(void)
{
    started++;
    await_at_least(&started, 2);
}

TimelineTest(launches_that_run_at_once_take_different_lanes)
{
    queue_kernel(new_stream(), (struct kernel){ .body = wait_for_the_other_launch });
    queue_kernel(new_stream(), (struct kernel){ .body = wait_for_the_other_launch });
    assert_ok(aclrtSynchronizeDevice());
    const json_t *runs = events_with("cat", "core");
    cr_expect_eq(count_on(runs, "AIV 0"), 1);
    cr_expect_eq(count_on(runs, "AIV 1"), 1);
}

TimelineTest(many_blocks_share_the_lanes_of_the_chip)
{
    queue_kernel(NULL, (struct kernel){ do_nothing, .blocks = 300 });
    assert_ok(aclrtSynchronizeDevice());
    cr_expect_eq(json_array_size(events_with("cat", "core")), 300);
    cr_expect_eq(json_array_size(events_with("name", "thread_name")), 40 + 2);
}

static struct gate cube_sleeps;

static void cube_waits_for_vector(void)
{
    if (is_cube_core()) {
        open_when_blocked(&cube_sleeps);
        aicpu_abi_core_cross_wait(0, PIPE_S, 5);
    } else {
        while (!cube_sleeps.open)
            sched_yield();
        aicpu_abi_core_cross_set(2, PIPE_MTE3, 5);
    }
}

TimelineTest(a_wait_names_its_flag_and_the_core_that_ends_it)
{
    queue_kernel(NULL, (struct kernel){ .body = cube_waits_for_vector, MIX_1_1 });
    assert_ok(aclrtSynchronizeDevice());
    const json_t *waits = events_with("cat", "core wait"), *wait = json_array_get(waits, 0);
    cr_assert_eq(json_array_size(waits), 1);
    cr_expect_str_eq(lane_of(wait), "AIC 0");
    cr_expect_str_eq(text_of(wait, "name"), "CrossCoreWaitFlag");
    cr_expect_eq(number_of(details_of(wait), "flag"), 5);
    cr_expect_str_eq(text_of(details_of(wait), "ended by"), "AIV 0");
    cr_expect(lies_in_a_run(wait));

    const json_t *arrow = events_with("cat", "signal");
    cr_assert_eq(json_array_size(arrow), 2);
    cr_expect_str_eq(lane_of(json_array_get(arrow, 0)), "AIV 0");
    cr_expect_str_eq(lane_of(json_array_get(arrow, 1)), "AIC 0");
    cr_expect(lies_in_a_run(json_array_get(arrow, 0)));
}

static void wait_for_ever(void)
{
    aicpu_abi_core_cross_wait(0, PIPE_S, 1);
}

TimelineTest(a_deadlock_shows_the_wait_of_every_core)
{
    queue_kernel(NULL, (struct kernel){ .body = wait_for_ever, MIX_1_2 });
    cr_assert_eq(aclrtSynchronizeDevice(), ACL_ERROR_RT_AICORE_TIMEOUT);
    const json_t *waits = events_with("cat", "core wait");
    cr_assert_eq(json_array_size(waits), 3);
    for (size_t i = 0; i < 3; i++) {
        cr_expect(lies_in_a_run(json_array_get(waits, i)));
        cr_expect_str_empty(text_of(details_of(json_array_get(waits, i)), "ended by"));
    }
}

static struct gate hang_ends;

static void vector_hangs(void)
{
    if (is_cube_core()) {
        aicpu_abi_core_cross_wait(0, PIPE_S, 5);
        return;
    }
    while (!hang_ends.open)
        usleep(1000);
    aicpu_abi_core_cross_set(2, PIPE_MTE3, 5);
}

/* Reads the file as it is now, which may be in the middle of a write. */
static size_t count_unfinished(void)
{
    json_t *trace = json_load_file(path, 0, NULL);
    const json_t *list = json_object_get(trace, "traceEvents");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(list); i++)
        count += !strcmp(text_of(json_array_get(list, i), "cat"), "unfinished");
    json_decref(trace);
    return count;
}

TimelineTest(a_hang_is_in_the_file_while_it_lasts)
{
    queue_kernel(NULL, (struct kernel){ .body = vector_hangs, MIX_1_1 });
    while (count_unfinished() != 4) /* the task, two runs and a wait */
        usleep(10000);
    hang_ends.open = true;
    assert_ok(aclrtSynchronizeDevice());
    cr_expect_eq(json_array_size(events_with("cat", "unfinished")), 0);
    cr_expect_eq(json_array_size(events_with("cat", "core")), 2);
    cr_expect_eq(json_array_size(events_with("cat", "core wait")), 1);
}

static void poll_two_words(void)
{
    static uint32_t words[2];
    for (int i = 0; i < 200; i++)
        read_uncached(&words[i / 100]);
    for (int i = 0; i < 200; i++)
        read_uncached(&words[i % 2]);
}

TimelineTest(only_polls_of_one_address_are_a_slice)
{
    queue_kernel(NULL, (struct kernel){ .body = poll_two_words });
    assert_ok(aclrtSynchronizeDevice());
    const json_t *polls = events_with("cat", "core poll");
    cr_assert_eq(json_array_size(polls), 2);
    cr_expect_str_eq(text_of(json_array_get(polls, 0), "name"), "ReadGmByPassDCache");
    cr_expect(lies_in_a_run(json_array_get(polls, 1)));
}
