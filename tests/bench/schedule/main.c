/* The schedule is fixed when the runtime starts, so each sample is taken in a child process. */
#include <aicpu/aicpu.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "measure.h"

#define OK(call) BENCH_CHECK((call) == ACL_SUCCESS)

#define STREAMS 1900
#define REPLAYS 16000
#define LAPS 4

static aclrtStream streams[STREAMS];
static aclrtEvent event;
static int runs; /* the events order all kernels */

static uint32_t count(void *args)
{
    (void)args;
    runs++;
    return 0;
}

static void run_and_hand_over(aclrtStream from, aclrtStream to)
{
    OK(aicpu_launch(count, 1, from, NULL, 0));
    OK(aclrtRecordEvent(event, from));
    OK(aclrtStreamWaitEvent(to, event));
}

/* Each returns how many kernels it has queued. */
static int replay_a_fork_and_join(void)
{
    aclmdlRI graph;
    OK(aclmdlRICaptureBegin(streams[0], ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    run_and_hand_over(streams[0], streams[1]);
    run_and_hand_over(streams[1], streams[0]);
    OK(aclmdlRICaptureEnd(streams[0], &graph));
    for (int i = 0; i < REPLAYS; i++)
        OK(aclmdlRIExecuteAsync(graph, streams[2]));
    return 2 * REPLAYS;
}

static int go_round_the_streams(void)
{
    for (int i = 0; i < LAPS * STREAMS; i++)
        run_and_hand_over(streams[i % STREAMS], streams[(i + 1) % STREAMS]);
    return LAPS * STREAMS;
}

static double time_work(int (*work)(void))
{
    OK(aclrtSetDevice(0));
    OK(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC));
    for (int i = 0; i < STREAMS; i++)
        OK(aclrtCreateStream(&streams[i]));
    const double start = bench_now();
    const int expected = work();
    OK(aclrtSynchronizeDevice());
    BENCH_CHECK(runs == expected);
    return bench_now() - start;
}

static void sample(double *time, const char *schedule, int (*work)(void))
{
    if (fork() == 0) {
        setenv("AICPU_SCHEDULE", schedule, 1);
        *time = time_work(work);
        _exit(0);
    }
    int status;
    BENCH_CHECK(wait(&status) > 0 && status == 0);
}

static double compare(int (*work)(void))
{
    double(*times)[BENCH_ROUNDS] =
        mmap(NULL, 2 * sizeof *times, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    BENCH_CHECK(times != MAP_FAILED);
    for (int i = 0; i < BENCH_ROUNDS; i++) {
        sample(&times[0][i], "lazy", work);
        sample(&times[1][i], "eager", work);
    }
    return bench_ratio(times[0], times[1], BENCH_ROUNDS);
}

int main(void)
{
    const double replays = compare(replay_a_fork_and_join);
    const double laps = compare(go_round_the_streams);
    bench_heading("Schedules");
    bench_at_most("16,000 replays, lazy / eager", replays, 5);
    bench_at_most("an event round 1,900 streams, lazy / eager", laps, 5);
    return 0;
}
