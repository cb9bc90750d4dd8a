#include "check/report/finding.h"

#include <stdio.h>

#include "runtime/check/fixture.h"

Test(finding, a_bug_is_new_once_in_either_order)
{
    cr_assert(check_is_new_bug("race", "a.c:1", "a.c:2"));
    cr_assert(!check_is_new_bug("race", "a.c:2", "a.c:1"));
    cr_assert(check_is_new_bug("race", "a.c:1", "a.c:3"));
    cr_assert(check_is_new_bug("lost-write", "a.c:1", "a.c:2"));
}

Test(finding, a_warning_does_not_fail_the_process, .init = start_eager)
{
    CHECK_LOCKED
    {
        struct check_finding *finding = check_finding_begin("leak", (uintptr_t)(pinned + 2));
        finding->is_warning = true;
        CHECK_PRINT(finding->message, "the message");
        CHECK_PRINT(finding->cure, "the advice");
        check_finding_emit(finding);
    }
    const char *text = assert_warning("leak");
    assert_has(text, "the message\n  at offset 8 of 64 bytes of pinned host memory, allocated at ");
    assert_has(text, "\n  cure: the advice\n");
}

SCENARIO(finding, the_sides_of_a_race_come_in_the_order_of_submission)
{
    const struct operands on = { a + 3, NULL, 1 };
    assert_ok(aicpu_launch_at("early", "main.c", 10, fill, 1, two, &on, sizeof on));
    assert_ok(aicpu_launch_at("late", "main.c", 20, fill, 1, one, &on, sizeof on));
    const char *text = assert_error("race");
    assert_has(text, "kernel late writes memory that kernel early writes");
    assert_has(text, "launched at main.c:10 on stream 2\n  kernel late writes 4 bytes at ");
    assert_has(text, "at offset 12 of 64 bytes of device memory");
    assert_has(text, "cure: record an event on stream 2 after line 10, and wait for it on stream 1 "
                     "before line 20");
}

SCENARIO(finding, a_race_in_a_loop_is_one_bug)
{
    for (int i = 0; i < 9; i++) {
        launch(fill, one, a, NULL, COUNT);
        launch(sum, two, b, a, COUNT);
    }
    assert_error("race");
}

SCENARIO(finding, a_race_on_unwritten_memory_is_only_a_race)
{
    launch(fill, one, fresh, NULL, COUNT);
    launch(sum, two, b, fresh, COUNT);
    await(two);
    assert_error("race");
}
