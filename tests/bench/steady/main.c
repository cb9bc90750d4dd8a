/* main.c: what the runtime costs over time, when busy and when not. */
#include <aicpu/aicpu.h>
#include <string.h>

#include "allocations.h"
#include "launch/contender.h"
#include "measure.h"

#define LAUNCHES 10000000
#define WARM_UP 100000
#define QUIET_TIME 2e9

static void launch_many(uint64_t *digest, uint64_t count)
{
    uint64_t expected = *digest = 0;
    for (uint64_t number = 0; number < count; number++) {
        product.launch(&(struct job){ digest, number, { 0 } });
        run_job(&(struct job){ &expected, number, { 0 } });
    }
    product.synchronize();
    BENCH_CHECK(*digest == expected);
}

static void measure_busy(uint64_t *digest)
{
    launch_many(digest, WARM_UP);
    bench_resident_bytes(); /* so that its own code is resident */
    const size_t resident = bench_resident_bytes();
    const size_t allocations = allocations_so_far();
    launch_many(digest, LAUNCHES);
    const size_t allocated = allocations_so_far() - allocations;
    const double growth = (double)bench_resident_bytes() - (double)resident;

    bench_heading("Ten million launches, with no synchronize among them");
    bench_figure("growth of resident memory", growth / 1024, "KiB");
    bench_figure("allocations", (double)allocated, "");
}

static uint32_t long_kernel(void *args)
{
    bench_sleep(*(const double *)args);
    return 0;
}

static void stay_idle(void)
{
    bench_sleep(QUIET_TIME);
}

static void wait_for_long_kernel(void)
{
    const double time = QUIET_TIME;
    BENCH_CHECK(aicpu_launch(long_kernel, 1, NULL, &time, sizeof time) == ACL_SUCCESS);
    BENCH_CHECK(aclrtSynchronizeStream(NULL) == ACL_SUCCESS);
}

static double percent_of_a_core(void (*activity)(void))
{
    const double start = bench_now();
    const double cpu_time = bench_cpu_time();
    activity();
    return 100 * (bench_cpu_time() - cpu_time) / (bench_now() - start);
}

int main(int argc, char **argv)
{
    uint64_t *digest = product.open();
    if (argc > 1 && strcmp(argv[1], "launches") == 0) {
        launch_many(digest, LAUNCHES);
    } else if (argc == 1) {
        launch_many(digest, WARM_UP);
        bench_heading("Per cent of a core");
        bench_at_most("idle", percent_of_a_core(stay_idle), 1);
        bench_at_most("waiting on a long kernel", percent_of_a_core(wait_for_long_kernel), 1);
        measure_busy(digest);
    }
    product.close();
    return 0;
}
