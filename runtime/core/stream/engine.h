/* engine.h: an engine is a kind of processor other than the AI CPU, which a library of its own
 * models. The AI Core is the only one.
 *
 * A launch on an engine first calls the kernel once, only to learn which cores it needs. That call
 * is the "probe". Then the kernel runs once for each core. The first run to fail cancels the
 * others.
 */
#ifndef AICPU_CORE_STREAM_ENGINE_H
#define AICPU_CORE_STREAM_ENGINE_H

#include "core/state/call_site.h"
#include "core/stream/task.h"

#define AICPU_PROBE UINT32_MAX
#define AICPU_WHO_SIZE 48

enum aicpu_core_kind {
    AICPU_CUBE_CORE,
    AICPU_VECTOR_CORE,
    AICPU_CORE_KINDS
};

/* The runs of a launch go group by group. In a group, the cube cores come first. */
struct aicpu_core_demand {
    uint32_t groups;
    uint32_t per_group[AICPU_CORE_KINDS];
    uint32_t groups_at_once; /* that its resource limits allow, or 0 if it has none */
};

struct aicpu_core_id {
    enum aicpu_core_kind kind;
    uint32_t index; /* among the launch's cores of that kind */
};

static inline struct aicpu_core_id aicpu_core_of_run(const struct aicpu_core_demand *demand,
                                                     uint32_t run)
{
    const uint32_t cubes = demand->per_group[AICPU_CUBE_CORE];
    const uint32_t vectors = demand->per_group[AICPU_VECTOR_CORE];
    const uint32_t group = run / (cubes + vectors), member = run % (cubes + vectors);
    return member < cubes
               ? (struct aicpu_core_id){ AICPU_CUBE_CORE, group * cubes + member }
               : (struct aicpu_core_id){ AICPU_VECTOR_CORE, group * vectors + member - cubes };
}

struct aicpu_engine {
    /* Makes the state of one launch; NULL if memory has run out. A limit of 0 is no limit. */
    void *(*open)(const struct aicpu_site *site, uint32_t blocks,
                  const uint32_t core_limits[AICPU_CORE_KINDS]);
    /* Around the kernel, inside its run, and so free to fail it. */
    void (*enter)(void *state, uint32_t run);
    void (*exit)(void);
    /* After every run, while the checker still takes this thread for the core. */
    void (*stop)(void);
    /* After a failed run: sets the code and the kind, and names the core. */
    void (*describe_failure)(struct aicpu_failure *failure, bool is_late, char who[AICPU_WHO_SIZE]);
    /* Last of all, for every run. */
    void (*leave)(void);
    /* After the probe. */
    struct aicpu_core_demand (*demand)(const void *state);
    /* From any thread: whether a core seems to wait for a write to memory. */
    bool (*is_polling)(const void *state);
    void (*close)(void *state);
};

#endif
