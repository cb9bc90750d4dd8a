/* aclInit, its file, and aclFinalize. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/fixtures.h"

TestSuite(init, .init = start_bare);

/* Calls aclInit with a file of `size` bytes: the text, then spaces. */
static aclError init_with_padded(const char *text, size_t size)
{
    const int file = memfd_create("acl.json", 0);
    assert_equal(dprintf(file, "%-*s", (int)size, text), size);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    const aclError result = aclInit(path);
    close(file);
    return result;
}

static aclError init_with(const char *text)
{
    return init_with_padded(text, strlen(text));
}

Test(init, is_optional)
{
    static atomic_int runs;
    assert_ok(aclrtSetDevice(0));
    assert_ok(launch_count(NULL, 1, &runs));
    assert_ok(aclrtSynchronizeStream(NULL));
    assert_equal(runs, 1);
    assert_ok(aclFinalize());
}

Test(init, threads_start_at_the_first_submission)
{
    const int before = thread_count();
    assert_ok(aclInit(NULL));
    assert_ok(aclrtSetDevice(0));
    new_context(0);
    aclrtStream stream = new_stream();
    assert_ok(aclrtFree(new_device_memory(64)));
    assert_ok(aclrtSynchronizeStream(stream));
    assert_equal(thread_count(), before);

    assert_ok(launch_result(stream, 0));
    cr_assert_gt(thread_count(), before);
}

Test(init, a_repeat_leaves_no_message_and_no_last_error)
{
    assert_ok(aclInit(NULL));
    assert_equal(aclInit(NULL), 100002);
    assert_ok(aclrtGetLastError(ACL_RT_THREAD_LEVEL));
    cr_assert_null(aclGetRecentErrMsg());
}

Test(init, a_repeat_keeps_the_first_configuration)
{
    assert_ok(init_with("{}"));
    assert_equal(init_with("{\"defaultDevice\": {\"default_device\": \"0\"}}"), 100002);
    assert_fails(aclrtSynchronizeDevice(), 107002, "no context");
}

Test(init, finalize_succeeds_once_without_init)
{
    assert_ok(aclFinalize());
    assert_fails(aclFinalize(), 100037, "finalized already");
}

Test(init, one_finalize_undoes_every_init)
{
    assert_ok(aclInit(NULL));
    assert_equal(aclInit(NULL), 100002);
    assert_ok(aclFinalize());
    assert_fails(aclFinalize(), 100037, "finalized already");
    assert_ok(aclInit(NULL));
}

Test(init, the_runtime_works_again_after_finalize)
{
    static atomic_int runs;
    for (int round = 1; round <= 3; round++) {
        assert_ok(aclInit(NULL));
        assert_ok(aclrtSetDevice(0));
        aclrtStream stream = new_stream();
        assert_ok(launch_count(stream, 1, &runs));
        assert_ok(aclFinalize());
        assert_equal(runs, round);
        assert_fails(aclrtSynchronizeStream(stream), 107017, "destroyed");
        assert_fails(aclrtSynchronizeDevice(), 107002, "aclrtSetDevice");
    }
}

Test(init, finalize_waits_for_pending_work)
{
    static struct gate gate;
    assert_ok(aclrtSetDevice(0));
    queue_gate(new_stream(), 1, &gate);
    open_when_blocked(&gate);
    assert_ok(aclFinalize());
    assert_equal(gate.passed, 1);
}

Test(init, an_unreadable_file_is_named)
{
    assert_fails(aclInit("/no/such/acl.json"), 100003, "/no/such/acl.json: No such file");
    assert_fails(aclInit("/"), 100003, "Is a directory");
    assert_ok(aclInit(NULL));
}

Test(init, a_file_may_hold_10_mib)
{
    assert_fails(init_with_padded("{}", 10 * MIB + 1), 100003, "10 MiB");
    assert_ok(init_with_padded("{}", 10 * MIB));
}

Test(init, bad_json_is_refused_with_its_place)
{
    assert_fails(init_with("{\n\"dump\": }"), 100006, ":2:");
    assert_fails(init_with(""), 100006, "JSON");
    assert_fails(init_with("[]"), 100006, "one JSON object");
    assert_fails(init_with("{\"err_msg_mode\": 1}"), 100006, "err_msg_mode");
    assert_fails(init_with("{\"defaultDevice\": \"0\"}"), 100006, "default_device");
    assert_fails(init_with("{\"defaultDevice\": {\"default_device\": \"5\"}}"), 107001, "device 5");
    assert_ok(init_with("{}"));
}

Test(init, json_may_nest_ten_deep)
{
    assert_fails(init_with("{\"a\": [[[[[[[[[[0]]]]]]]]]]}"), 100006, "10 deep");
    assert_ok(init_with("{\"a\": [[[[[[[[[0]]]]]]]]]}"));
}

static void *expect_device_one(void *unused)
{
    int32_t device = -1;
    assert_ok(aclrtGetDevice(&device));
    assert_equal(device, 1);
    return unused;
}

Test(init, a_file_saved_on_windows_selects_the_default_device)
{
    setenv("AICPU_DEVICES", "2", 1);
    assert_ok(init_with("\xEF\xBB\xBF{\r\n\"说明\": \"设备\",\r\n"
                        "\"defaultDevice\": {\"default_device\": \"1\"}\r\n}\r\n"));
    expect_device_one(NULL);
    on_another_thread(expect_device_one, NULL);

    assert_ok(aclFinalize());
    assert_fails(aclrtSynchronizeDevice(), 107002, "aclrtSetDevice");
}

static void *select_a_missing_device(void *unused)
{
    assert_equal(aclrtSetDevice(9), 107001);
    return unused;
}

Test(init, messages_can_be_shared_between_threads)
{
    assert_ok(init_with("{\"err_msg_mode\": \"1\"}"));
    on_another_thread(select_a_missing_device, NULL);
    assert_has(aclGetRecentErrMsg(), "no device 9");
    assert_ok(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL));
}
