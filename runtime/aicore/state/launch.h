/* gang.h: the cores of one launch. Each is one run on a worker. They go group by group: the cube
 * core, and then its vector cores. */
#ifndef AICPU_AICORE_GANG_H
#define AICPU_AICORE_GANG_H

#include <pthread.h>

#include "aicore/state/aicore.h"

struct gang {
    const struct aicpu_site *site;
    uint32_t groups;
    uint32_t cubes; /* in each group; both are 0 until the kernel has announced itself */
    uint32_t vectors;
    bool is_open;        /* the kernel names no kind, so its one core has both units */
    bool expects_matmul; /* its kind was deduced from the file's use of Matmul */
    struct aicpu_abi_core_kernel kernel;

    /* Each pairs with itself, and guards no other data. */
    _Atomic bool has_had_matmul;
    _Atomic bool is_polling;
    _Atomic uint32_t running;

    pthread_mutex_t lock;    /* for the rest; held only under a shield */
    struct meeting *meeting; /* see meeting.c */
    uint32_t ended;
    struct output *outputs; /* see output.c */
};

static inline uint32_t gang_size(const struct gang *gang)
{
    return gang->groups * (gang->cubes + gang->vectors);
}

static inline enum core_unit gang_unit_of(const struct gang *gang, uint32_t run)
{
    return run % (gang->cubes + gang->vectors) < gang->cubes ? CORE_CUBE : CORE_VECTOR;
}

static inline uint32_t gang_index_of(const struct gang *gang, uint32_t run)
{
    const uint32_t group = run / (gang->cubes + gang->vectors);
    const uint32_t member = run % (gang->cubes + gang->vectors);
    return member < gang->cubes ? group : group * gang->vectors + member - gang->cubes;
}

static inline const char *gang_unit_name(enum core_unit unit)
{
    return unit == CORE_CUBE ? "AIC" : "AIV";
}

/* How many groups the chip runs at once. */
uint32_t gang_resident_groups(const struct gang *gang);

void gang_lock(struct gang *gang);
void gang_unlock(struct gang *gang);

/* For a core that waits for others: has the pool start another in its place, once. Returns an
 * errno value if that takes a thread which cannot be made. */
int gang_stand_aside(struct core *core);
_Noreturn void gang_fail_without_thread(int error);

/* For a kernel that has run without announcing itself. */
_Noreturn void gang_refuse_silence(void);

/* In kind.c: sets the kinds of core from the announcement. */
void gang_choose_cores(struct gang *gang);

/* In meeting.c. */
void meeting_note_end(struct core *core);
void meeting_free(struct gang *gang);

/* In output.c. */
void output_collect(const char *text, size_t length);
void output_flush(struct gang *gang);

#endif
