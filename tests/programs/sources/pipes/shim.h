/* shim.h: a library that stands between a checked program and libaicpu-aicore. It records each
 * core's calls for the oracle, and compares the oracle's races with the checker's reports. It
 * can also leave a step out, and apply a report's cure, with no new compile. */
#ifndef TESTS_PIPES_SHIM_H
#define TESTS_PIPES_SHIM_H

#include <aicpu/aicore/core_abi.h>
#include <dlfcn.h>
#include <pthread.h>

#include "oracle.h"

#define MAX_SITES 64

/* A site is a place in the kernel that makes a call. */
struct race {
    uintptr_t earlier, later;
};

/* A pair of flags, or with `from` equal to `to` a barrier, that goes before the call at a site. */
struct cure {
    struct race race;
    uintptr_t site;
    enum pipe from, to;
    int id; /* of the flag, or -1 for that of FetchEventID */
};

/* One version of a kernel, and what its runs have shown. It holds no pointer to other memory. */
struct trial {
    char name[64];
    uintptr_t dropped; /* the site of the SetFlag, PipeBarrier, EnQue or FreeTensor to leave out */
    struct cure cures[MAX_SITES];
    size_t cure_count;

    bool has_run, has_conflict, has_race;
    struct cure advice; /* that of the first report */
    struct {
        uintptr_t site;
        char name[16];
    } droppable[MAX_SITES];
    size_t droppable_count;
};

/* All cores take part in this trial, except for a kernel that names another after its prologue. */
extern struct trial *shared_trial;
void use_trial(struct trial *trial);

/* If it is not 0, this is the site of each call, instead of its return address. */
extern _Thread_local uintptr_t given_site;

/* Call this once, before the first launch. */
void intercept_reports(void);

/* Call this when all kernels have ended, before you look at a trial. */
void judge_remaining_runs(void);

/* Makes the next run have the advised cure. Returns false if the last run had no race. */
bool trial_take_advice(struct trial *trial);

/* Prints the running core's trace and the message, and ends the process. */
__attribute__((format(printf, 1, 2))) _Noreturn void give_up(const char *format, ...);

/* What the shim's files share. */

extern _Thread_local struct trace *trace;
extern pthread_mutex_t trial_lock; /* for what the runs have shown */

#define SITE (given_site ? given_site : (uintptr_t)__builtin_return_address(0))

/* The library's own function of this name. */
#define REAL(name) REAL_SYMBOL(aicpu_abi_core_##name, "aicpu_abi_core_" #name)
#define REAL_SYMBOL(function, symbol)                                                              \
    ({                                                                                             \
        static _Thread_local __typeof__(function) *real;                                           \
        real = real ? real : dlsym(RTLD_NEXT, symbol);                                             \
    })

struct trial *current_trial(void);

/* The result is valid until the next step is added. */
struct step *trace_add(struct step step);

/* Makes the calls that the cures have put before this site. */
void apply_cures(uintptr_t site);

void forget_flags(void);

#endif
