/* random.c: usage: random FIRST_SEED COUNT. Runs each sequence under the shim, and again with each
 * cure that it is given, until it is clean. */
#include <acl/acl.h>
#include <aicpu/abi.h>
#include <stdio.h>
#include <stdlib.h>

#include "sequence.h"

#define OK(call) ((call) == ACL_SUCCESS ? (void)0 : give_up("%s has failed", #call))

struct job {
    struct sequence sequence;
    struct trial *trial;
};

static void kernel(const struct job *job)
{
    struct sequence sequence = job->sequence;
    const struct aicpu_abi_core_kernel description = { sequence.is_cube ? "__aicore_kind_(1, 0)"
                                                                        : "__aicore_kind_(0, 1)",
                                                       .arch = sequence.arch, .flushes = true,
                                                       .lacks_auto_sync = !sequence.has_auto_sync };
    const unsigned summary = AICORE_NO_SUMMARY;
    if (aicpu_abi_core_begin(&description, &summary, 3))
        return;
    use_trial(job->trial);
    run_sequence(&sequence);
}

static long long trampoline(void (*function)(void), void *job)
{
    ((void (*)(const struct job *))function)(job);
    return 0;
}

static void launch(const struct job *job)
{
    static const struct aicpu_abi_param param = { sizeof *job, _Alignof(struct job) };
    static const struct aicpu_abi_signature signature = { (void (*)(void))trampoline, &param, 1 };
    static struct aicpu_abi_site site = { "sequence", __FILE__, __LINE__ };
    aicpu_abi_core_launch(&site, &signature, (void (*)(void))kernel, 1, NULL,
                          (const void *[]){ job });
}

static struct job job_of(int seed, struct trial *trial, const char *global)
{
    snprintf(trial->name, sizeof trial->name, "seed %d", seed);
    struct sequence sequence = { seed * UINT64_C(0x9E3779B97F4A7C15), .global = global };
    sequence.is_cube = !between(&sequence, 0, 2);
    sequence.has_auto_sync = between(&sequence, 0, 1);
    sequence.arch = between(&sequence, 0, 2) ? 2201 : 3510;
    return (struct job){ sequence, trial };
}

/* All sequences that are not clean yet run in one round, so that the host seldom has to wait. */
static void cure_all(struct job *jobs, int count)
{
    while (count) {
        for (int i = 0; i < count; i++)
            launch(&jobs[i]);
        OK(aclrtSynchronizeStream(NULL));
        judge_remaining_runs();
        int kept = 0;
        for (int i = 0; i < count; i++)
            if (trial_take_advice(jobs[i].trial))
                jobs[kept++] = jobs[i];
        count = kept;
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    const int first = (int)strtol(argv[1], NULL, 10), count = (int)strtol(argv[2], NULL, 10);
    struct trial *trials = calloc(count, sizeof *trials);
    struct job *jobs = calloc(count, sizeof *jobs);
    static struct trial host = { "the host" };
    shared_trial = &host;
    intercept_reports();
    void *global;
    OK(aclrtSetDevice(0));
    OK(aclrtMalloc(&global, GLOBAL_BYTES, ACL_MEM_MALLOC_HUGE_FIRST));
    OK(aclrtMemset(global, GLOBAL_BYTES, 0, GLOBAL_BYTES));
    for (int i = 0; i < count; i++)
        jobs[i] = job_of(first + i, &trials[i], global);
    cure_all(jobs, count);
    OK(aclrtFree(global));

    size_t racy = 0, ordered = 0, cures = 0;
    for (const struct trial *trial = trials; trial < trials + count; trial++) {
        racy += trial->cure_count > 0;
        ordered += !trial->cure_count && trial->has_conflict;
        cures += trial->cure_count;
    }
    printf("%d sequences agree: %zu race, %zu are clean through their order, and %zu need none; "
           "%zu cures work\n",
           count, racy, ordered, count - racy - ordered, cures);
    free(jobs);
    free(trials);
    return EXIT_SUCCESS;
}
