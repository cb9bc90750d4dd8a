/* kernels.c: the library that these suites load. */
#include "kernels.h"

#include <sched.h>

static atomic_int calls;
static const volatile char version[] = VERSION_TEXT;

uint32_t sum_entry(const struct sum_args *args)
{
    int sum = (int)args->small;
    for (int64_t i = 0; i < args->count; i++)
        sum += args->terms[i];
    *args->result += sum;
    return 0;
}

uint32_t count_entry(atomic_int *const *result)
{
    **result = ++calls;
    return 0;
}

uint32_t version_entry(atomic_int *const *result)
{
    **result = version[sizeof version - 2] - '0';
    return 0;
}

/* Sets the result to 1, and waits until the test has changed it. */
uint32_t wait_entry(atomic_int *const *result)
{
    **result = 1;
    while (**result == 1)
        sched_yield();
    return 0;
}

uint32_t store_entry(volatile int *const *address)
{
    **address = 1;
    return 0;
}
