/* Kernels that fault, overflow their stack or are stopped while they hold a lock of the checker. */
#include <pthread.h>
#include <sys/mman.h>

#include "check/base/self.h"
#include "runtime/check/fixture.h"

__extension__ typedef unsigned __int128 uint128_t;

void atomic_store_32(int *address, int value, int order) __asm__("__tsan_atomic32_store");
uint128_t atomic_add_128(void *address, uint128_t value,
                         int order) __asm__("__tsan_atomic128_fetch_add");

/* A multiple of every page size. An allocation of this size starts on a page. */
#define PAGES ((size_t)256 << 10)

static atomic_int arrived;

static void start_quietly(void)
{
    cr_redirect_stderr();
    start_eager();
}

TestSuite(lock, .init = start_quietly);

/* Between them, these two take every lock of the checker. */
static uint32_t set_flag(void *operands)
{
    atomic_store_32(((struct operands *)operands)->to, 1, __ATOMIC_RELEASE);
    return 0;
}

static uint32_t add_wide(void *operands)
{
    atomic_add_128(((struct operands *)operands)->to, 1, __ATOMIC_RELEASE);
    return 0;
}

static void assert_checking_goes_on(void)
{
    int *memory = new_device_memory(SIZE);
    launch(add_wide, one, memory);
    launch(fill, one, memory, NULL, COUNT + 1);
    assert_error("out-of-bounds");
}

static void assert_task_fails(const char *cause)
{
    cr_assert(aclrtSynchronizeStream(one) != ACL_SUCCESS);
    assert_has(take_stderr(), cause);
}

static int *new_protected_memory(int protection)
{
    int *memory = new_device_memory(PAGES);
    assert_equal(mprotect(memory, PAGES, protection), 0);
    return memory;
}

/* The checker reads a flag's old value under its lock. */
Test(lock, a_fault_in_device_memory)
{
    launch(set_flag, one, new_protected_memory(PROT_NONE));
    assert_task_fails("segmentation fault");
    assert_checking_goes_on();
}

Test(lock, a_fault_in_the_load_or_the_store_of_a_wide_atomic)
{
    launch(add_wide, one, (int *)16); /* not NULL, which UBSan would catch first */
    assert_task_fails("segmentation fault");
    launch(add_wide, one, new_protected_memory(PROT_READ));
    assert_task_fails("segmentation fault");
    assert_checking_goes_on();
}

/* The checker's frames are deeper than this one, so the stack ends inside them. */
static uint32_t descend(void *operands) // NOLINT(misc-no-recursion)
{
    volatile char frame[64];
    frame[0] = 1;
    set_flag(operands);
    return frame[0] ? descend(operands) + frame[0] : 0;
}

Test(lock, a_stack_overflow)
{
    launch(descend, one, a);
    assert_task_fails("stack overflow");
    assert_checking_goes_on();
}

static uint32_t add_for_ever(void *operands)
{
    for (;;) {
        add_wide(operands);
        arrived++;
    }
    return 0;
}

Test(lock, a_kernel_that_is_stopped)
{
    for (int round = 0; round < 5; round++) {
        arrived = 0;
        launch(add_for_ever, one, a);
        await_at_least(&arrived, 100);
        assert_ok(aclrtStreamAbort(one));
    }
    assert_checking_goes_on();
}

static void *set_flag_as_kernel(void *flag)
{
    check_self.is_kernel = true;
    atomic_store_32(flag, 1, __ATOMIC_RELEASE);
    return NULL;
}

Test(lock, a_thread_of_a_kernel_may_have_a_small_stack)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_equal(pthread_attr_setstacksize(&attributes, (size_t)128 << 10), 0);
    pthread_attr_setguardsize(&attributes, MIB);
    pthread_t thread;
    assert_equal(pthread_create(&thread, &attributes, set_flag_as_kernel, a), 0);
    assert_equal(pthread_join(thread, NULL), 0);
    assert_equal(*a, 1);
}
