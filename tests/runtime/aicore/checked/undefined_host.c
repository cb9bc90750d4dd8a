/* Undefined data in global memory, between kernels and on its way to the host. */
#include "runtime/aicore/checked/undefined.h"

#define BYTES 64

static char *source, *target;
static size_t source_bytes;

static char *allocate(size_t size)
{
    void *memory;
    assert_ok(aclrtMalloc(&memory, size, ACL_MEM_MALLOC_HUGE_FIRST));
    return memory;
}

static void copy_through_ub(void)
{
    const struct tensor local = reserve(UB, U8, BYTES);
    step(data_copy(local, (struct tensor){ { (uintptr_t)source, BYTES, GM }, U8, BYTES }, BYTES));
    step(data_copy((struct tensor){ { (uintptr_t)target, BYTES, GM }, U8, BYTES }, local, BYTES));
}

/* The first half of the source is written. */
static void run_copy(void)
{
    source = allocate(source_bytes);
    target = allocate(BYTES);
    assert_ok(aclrtMemset(source, source_bytes, 1, BYTES / 2));
    run_kernel((struct kernel){ .body = copy_through_ub });
}

static const char *download(const char *from, size_t size)
{
    char host[BYTES];
    assert_ok(aclrtMemcpy(host, size, from, size, ACL_MEMCPY_DEVICE_TO_HOST));
    return take_stderr();
}

HostTest(undefined_host, a_copy_to_the_host_draws_a_warning)
{
    source_bytes = BYTES;
    run_copy();
    cr_assert_str_empty(download(source, BYTES));
    cr_assert_str_empty(download(target, BYTES / 2));
    char *second = allocate(BYTES);
    assert_ok(aclrtMemcpy(second, BYTES, target, BYTES, ACL_MEMCPY_DEVICE_TO_DEVICE));
    assert_ok(aclrtMemset(target, BYTES, 0xA5, BYTES));
    cr_assert_str_empty(download(target, BYTES));
    const char *report = download(second, BYTES);
    cr_assert(strstr(report, "warning: uninitialized-read: aclrtMemcpy copies undefined data") &&
                  strstr(report, "global memory that nothing had written when DataCopy read it") &&
                  strstr(report, "at offset 32 of 64 bytes"),
              "%s", report);
}

HostTest(undefined_host, the_padding_of_an_allocation_is_undefined)
{
    source_bytes = BYTES / 2;
    run_copy();
    cr_assert_not_null(strstr(download(target, BYTES), "the padding after an allocation"));
}

HostTest(undefined_host, a_write_that_the_checker_misses_defines_its_bytes)
{
    source_bytes = BYTES;
    run_copy();
    for (size_t i = 0; i < BYTES; i++)
        ((volatile char *)target)[i] = 7;
    cr_assert_str_empty(download(target, BYTES));
}
