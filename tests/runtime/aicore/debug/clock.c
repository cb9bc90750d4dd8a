/* GetSystemCycle. */
#include <time.h>

#include "runtime/aicore/fixture/kernel.h"

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static void compare_with_the_hosts_clock(void)
{
    const int64_t period = this_kernel()->arch == 3510 ? 1 : 20;
    const int64_t before = nanoseconds();
    const int64_t cycle = aicpu_abi_core_cycle();
    expect(before / period <= cycle && cycle <= nanoseconds() / period);
}

HostTest(cycle_counter, it_has_the_rate_of_its_product)
{
    run_kernel((struct kernel){ compare_with_the_hosts_clock });
    run_kernel((struct kernel){ compare_with_the_hosts_clock, .arch = 3510 });
}
