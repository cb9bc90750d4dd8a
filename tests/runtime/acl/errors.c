/* The last error, and the messages. */
#include "runtime/fixtures.h"

TestSuite(errors, .init = start_on_device);

static void *expect_no_error(void *unused)
{
    assert_ok(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL));
    cr_assert_null(aclGetRecentErrMsg());
    return unused;
}

Test(errors, peek_keeps_the_latest_and_get_clears_it)
{
    expect_no_error(NULL);
    assert_equal(aclrtFree(NULL), 100000);
    assert_equal(aclrtSetDevice(9), 107001);
    assert_ok(aclrtSynchronizeDevice());
    assert_equal(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 107001);
    assert_equal(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 107001);
    assert_ok(aclrtGetLastError(ACL_RT_THREAD_LEVEL));
}

Test(errors, messages_come_newest_first_with_call_code_cause_and_cure)
{
    assert_equal(aclrtFree(NULL), 100000);
    assert_equal(aclrtSetDevice(9), 107001);
    cr_assert_str_eq(aclGetRecentErrMsg(),
                     "aclrtSetDevice failed (107001): there is no device 9: the device count is 1; "
                     "ASCEND_RT_VISIBLE_DEVICES narrows it, and AICPU_DEVICES sets it\n"
                     "aclrtFree failed (100000): `memory` is NULL; pass a valid address\n");
    cr_assert_null(aclGetRecentErrMsg());
    assert_equal(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 107001);
}

Test(errors, a_message_outlasts_later_failures)
{
    assert_equal(aclrtSetDevice(9), 107001);
    const char *message = aclGetRecentErrMsg();
    assert_equal(aclrtFree(NULL), 100000);
    assert_has(message, "no device 9");
    assert_equal(occurrences(message, "\n"), 1);
}

Test(errors, unread_messages_drop_the_oldest_whole)
{
    int refused = 0;
    for (int32_t id = 1000; id < 5000; id++)
        refused += aclrtSetDevice(id) == 107001;
    assert_equal(refused, 4000);
    const char *messages = aclGetRecentErrMsg();
    assert_has(messages, "no device 4999");
    assert_equal(occurrences(messages, "no device 1000"), 0);
    assert_equal(occurrences(messages, "aclrtSetDevice"), occurrences(messages, "sets it\n"));
}

Test(errors, each_thread_has_its_own)
{
    const aclError result = aclrtSetDevice(9);
    on_another_thread(expect_no_error, NULL);
    assert_fails(result, 107001, "no device 9");
}

Test(errors, an_unknown_level_is_refused)
{
    assert_invalid(aclrtPeekAtLastError((aclrtLastErrLevel)1), "ACL_RT_THREAD_LEVEL");
    assert_invalid(aclrtGetLastError((aclrtLastErrLevel)1), "ACL_RT_THREAD_LEVEL");
}
