/* contender.h: one way to run small jobs in order, on another thread. */
#ifndef AICPU_BENCH_CONTENDER_H
#define AICPU_BENCH_CONTENDER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The 64 bytes that each launch copies. */
struct job {
    uint64_t *digest;
    uint64_t number;
    uint64_t padding[6];
};

/* The digest comes out right only if every job ran once, and in order. */
static inline void run_job(const struct job *job)
{
    *job->digest = *job->digest * 31 + job->number;
}

struct contender {
    const char *name;
    uint64_t *(*open)(void); /* returns where the digest is to be kept */
    void (*launch)(const struct job *job);
    void (*synchronize)(void);
    void (*close)(void);
};

extern const struct contender product, from_binary, bare_ring, condition_variable, onetbb, pocl;

#ifdef __cplusplus
}
#endif

#endif
