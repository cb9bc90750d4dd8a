#include "check/shadow/history.h"
#include "runtime/check/fixture.h"

#define BATCHES 300
#define BATCH 100

/* Criterion's assertions are slow, so this only returns whether a call has failed. */
static bool use_many_allocations(void)
{
    int *memory[BATCH];
    for (int i = 0; i < BATCH; i++) {
        if (aclrtMalloc((void **)&memory[i], 40, ACL_MEM_MALLOC_HUGE_FIRST))
            return true;
        const struct operands filled = { memory[i], NULL, 10 };
        const struct operands added = { a, memory[i], 10 };
        if (aicpu_launch(fill, 1, one, &filled, sizeof filled) ||
            aicpu_launch(add, 1, one, &added, sizeof added))
            return true;
    }
    bool has_failed = aclrtSynchronizeStream(one);
    for (int i = 0; i < BATCH; i++)
        has_failed |= aclrtFree(memory[i]) != ACL_SUCCESS;
    return has_failed;
}

Test(gc, a_long_run_reuses_addresses_and_still_remembers_an_old_write, .init = start_eager)
{
    launch(fill, two, b, NULL, 1);
    let_finish(two);
    for (int i = 0; i < BATCHES; i++)
        cr_assert(!use_many_allocations());
    /* Each allocation has brought at least two epochs and two histories. */
    cr_assert_lt(check_history_count + check_epoch_count, (size_t)2 * BATCHES * BATCH);
    launch(fill, one, b, NULL, 1);
    assert_has(assert_error("race"), "on stream 2");
}
