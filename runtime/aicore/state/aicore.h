/* core.h: the core that this thread is running, and the rules that every call on it checks. */
#ifndef AICPU_AICORE_CORE_H
#define AICPU_AICORE_CORE_H

#include <aicpu/aicore/core_abi.h>
#include <inttypes.h>

#include "core/services.h"

/* The unit of local memory. */
#define CORE_BLOCK 32

enum core_buffer {
    CORE_GM,
    CORE_UB,
    CORE_L1,
    CORE_L0A,
    CORE_L0B,
    CORE_L0C,
    CORE_BT,
    CORE_FB,
    CORE_BUFFERS
};

enum core_unit {
    CORE_CUBE = 1,
    CORE_VECTOR = 2
};

#define CORE_MAX_MATMULS 8

/* Arrays that the model needs and the device lacks. Each Matmul object keeps its tile in one. */
enum {
    CORE_SCRATCH_A,
    CORE_SCRATCH_B,
    CORE_SCRATCH_PRODUCT,
    CORE_SCRATCH_SUMS,
    CORE_SCRATCH_TILES,
    CORE_SCRATCHES = CORE_SCRATCH_TILES + CORE_MAX_MATMULS
};

/* What a TPipe has given out. */
struct core_pipe {
    void *owner;
    uint32_t next[CORE_BUFFERS];
    uint32_t buffers;
    uint8_t queue_buffers[AICPU_POSITIONS];
    uint8_t taken_ids[64]; /* for each event, a bit for each id */
};

/* The registers of Load3D. */
struct core_window {
    uint16_t height, width;
    uint8_t pads[4];
    bool is_set;
    uint32_t pad_bits;
    uint32_t boundary;
    uint16_t repeat_stride;
    uint8_t repeat_time, repeat_mode;
};

struct core {
    struct gang *gang;
    uint32_t run;
    enum core_unit unit;
    uint32_t index; /* as GetBlockIdx() gives it */
    unsigned arch;
    const char *call; /* that it is in */
    uintptr_t caller;

    struct core_memory *memory; /* NULL until a buffer is used */
    struct core_pipe pipe;
    uint8_t raised[64]; /* as taken_ids */
    enum aicpu_atomic atomic;
    enum aicpu_element atomic_element;
    struct core_window window;
    bool has_matmul;
    uint32_t matmuls;

    struct aicpu_allocation known[4]; /* global memory that it has used lately */
    unsigned known_count;
    unsigned polls;
    const void *last_polled;
    unsigned repeated_polls; /* of that address, in a row */
    unsigned refused_yields;
    const char *last_copied; /* from global memory */
    bool stands_aside;
    bool is_deadlocked;
};

extern const struct aicpu_services *core_runtime;

/* NULL outside a kernel. */
extern _Thread_local struct core *core_current;

/* Opens each function that kernels call, and yields the core. */
#define CORE_ENTER(call) core_enter(call, (uintptr_t)__builtin_return_address(0))
struct core *core_enter(const char *call, uintptr_t caller);

/* Fails the task, in the name of the current call. */
__attribute__((format(printf, 1, 2))) _Noreturn void core_fail(const char *format, ...);

#define CORE_NEED(condition, ...) ((condition) ? (void)0 : core_fail(__VA_ARGS__))

/* False where a mixed kernel's other kind of core does the call; fails where no core could. */
bool core_has_unit(const struct core *core, enum core_unit unit);

/* The core may be waiting for another one to write, and lets that run. */
void core_note_poll(struct core *core, const void *address);

/* NULL without the checker. */
static inline const struct aicpu_aicore_hooks *core_watcher(void)
{
    return *core_runtime->aicore_hooks;
}

static inline uint64_t core_divide_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) / unit;
}

static inline uint64_t core_round_up(uint64_t value, uint64_t unit)
{
    return core_divide_up(value, unit) * unit;
}

#endif
