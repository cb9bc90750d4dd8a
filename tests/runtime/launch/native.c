/* Native tasks without the checker. */
#include <aicpu/native.h>

#include "runtime/fixtures.h"

TestSuite(native, .init = start_on_device);

struct counts {
    int runs;
    int releases;
    const char *reason;
};

static const char *count_run(void *counts)
{
    ((struct counts *)counts)->runs++;
    return ((struct counts *)counts)->reason;
}

static void count_release(void *counts)
{
    ((struct counts *)counts)->releases++;
}

static aclError launch_counted(aclrtStream stream, struct counts *counts)
{
    return aicpu_native_launch(&(aicpu_native_task){ "counted", count_run, count_release, counts },
                               stream);
}

Test(native, a_reason_fails_the_task, .init = cr_redirect_stderr)
{
    struct counts counts = { .reason = "100% wrong" };
    assert_ok(launch_counted(NULL, &counts));
    assert_fails(aclrtSynchronizeStream(NULL), 507015, "counted failed: 100% wrong");
    assert_equal(counts.releases, 1);
}

Test(native, a_dropped_task_is_only_released, .init = cr_redirect_stderr)
{
    struct counts counts = { 0 };
    aclrtStream stream = new_held_stream();
    assert_ok(launch_counted(stream, &counts));
    assert_ok(aclrtStreamAbort(stream));
    assert_ok(aclrtDestroyStream(stream));
    assert_equal(counts.runs, 0);
    assert_equal(counts.releases, 1);
}

Test(native, misuse_is_refused)
{
    assert_invalid(aicpu_native_launch(NULL, NULL), "`task` is NULL");
    assert_invalid(aicpu_native_launch(&(aicpu_native_task){ .name = "a" }, NULL), "run` is NULL");
    assert_fails(aicpu_native_free(new_device_memory(1)), ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                 "only a native task");
}
