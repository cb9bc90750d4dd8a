/* main.c: times each contender's launches, in interleaved rounds. */
#include <sched.h>
#include <stdbool.h>
#include <string.h>

#include "contender.h"
#include "measure.h"

#define WARM_UP_TIME 10e6
#define SAMPLE_TIME 60e6

/* Long enough for the threads of the contender before to stop spinning. */
#define SETTLE_TIME 20e6

#define ROUND_TRIP 1
#define QUEUED 10000

/* Nanoseconds a launch, when a synchronize follows every `batch` of them. */
static double sample(const struct contender *contender, uint64_t *digest, int batch, double time)
{
    const int between_clock_readings = batch > 1 ? 1 : 100;
    struct job job = { .digest = digest };
    *digest = 0;
    const double start = bench_now();
    double spent;
    do {
        for (int i = 0; i < between_clock_readings; i++) {
            for (int j = 0; j < batch; j++) {
                job.number++;
                contender->launch(&job);
            }
            contender->synchronize();
        }
        spent = bench_now() - start;
    } while (spent < time);

    uint64_t expected = 0;
    for (struct job replay = { &expected, 1, { 0 } }; replay.number <= job.number; replay.number++)
        run_job(&replay);
    BENCH_CHECK(*digest == expected);
    return spent / (double)job.number;
}

static void race(const struct contender *const *contenders, size_t count, int batch,
                 double (*times)[BENCH_ROUNDS])
{
    for (size_t round = 0; round < BENCH_ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            bench_sleep(SETTLE_TIME);
            uint64_t *digest = contenders[i]->open();
            sample(contenders[i], digest, batch, WARM_UP_TIME);
            times[i][round] = sample(contenders[i], digest, batch, SAMPLE_TIME);
            contenders[i]->close();
        }
    }
    for (size_t i = 0; i < count; i++) {
        double sorted[BENCH_ROUNDS];
        memcpy(sorted, times[i], sizeof sorted);
        bench_figure(contenders[i]->name, bench_median(sorted, BENCH_ROUNDS), "ns");
    }
}

static void on_all_cpus(void)
{
    enum {
        PRODUCT,
        BINARY,
        RING,
        CONDITION,
        TBB,
        POCL,
        COUNT
    };
    const struct contender *const contenders[] = { &product,   &from_binary,
                                                   &bare_ring, &condition_variable,
                                                   &onetbb,    &pocl };
    double times[COUNT][BENCH_ROUNDS];

    bench_heading("Launch + synchronize");
    race(contenders, COUNT, ROUND_TRIP, times);
    bench_at_most("aicpu / bare ring", bench_ratio(times[PRODUCT], times[RING], BENCH_ROUNDS), 2);
    bench_at_most("aicpu / PoCL", bench_ratio(times[PRODUCT], times[POCL], BENCH_ROUNDS), 0.02);
    bench_at_most("from a binary / through <<<>>>",
                  bench_ratio(times[BINARY], times[PRODUCT], BENCH_ROUNDS), 1.2);

    bench_heading("Queued launch");
    race(contenders, COUNT, QUEUED, times);
    bench_at_most("aicpu / oneTBB", bench_ratio(times[PRODUCT], times[TBB], BENCH_ROUNDS), 0.6);
    bench_at_most("aicpu / PoCL", bench_ratio(times[PRODUCT], times[POCL], BENCH_ROUNDS), 0.1);
    bench_at_most("from a binary / through <<<>>>",
                  bench_ratio(times[BINARY], times[PRODUCT], BENCH_ROUNDS), 1.2);
}

static void on_one_cpu(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    BENCH_CHECK(sched_setaffinity(0, sizeof one, &one) == 0);

    const struct contender *const contenders[] = { &product, &condition_variable };
    double times[2][BENCH_ROUNDS];
    bench_heading("Launch + synchronize, pinned to one CPU");
    race(contenders, 2, ROUND_TRIP, times);
    bench_at_most("aicpu / condition variable", bench_ratio(times[0], times[1], BENCH_ROUNDS), 1.5);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "pinned") == 0)
        on_one_cpu();
    else
        on_all_cpus();
    return 0;
}
