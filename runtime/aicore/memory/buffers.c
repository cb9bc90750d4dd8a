#include "aicore/memory/buffers.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "aicore/numeric/integer.h"
#include "core/base/debugger.h"

#define KIB ((size_t)1024)

static const struct {
    const char *name;
    size_t on_2201;   /* its capacity on dav-2201 */
    size_t elsewhere; /* on other products; this is never less, so it is what we allocate */
    size_t alignment;
} buffers[BUFFER_KINDS] = {
    [BUFFER_GM] = { "GM", 0, 0, 1 },
    [BUFFER_UB] = { "UB", 192 * KIB, MAX_UB_BYTES, 32 },
    [BUFFER_L1] = { "L1", 512 * KIB, 512 * KIB, 32 },
    [BUFFER_L0A] = { "L0A", 64 * KIB, 64 * KIB, 512 },
    [BUFFER_L0B] = { "L0B", 64 * KIB, 64 * KIB, 512 },
    [BUFFER_L0C] = { "L0C", 128 * KIB, 256 * KIB, 64 },
    [BUFFER_BT] = { "the bias table", KIB, 4 * KIB, 64 },
    [BUFFER_FB] = { "the Fixpipe buffer", 2 * KIB, 4 * KIB, 64 },
};

/* All ones is a NaN in every floating-point type, so a kernel that uses fresh memory shows it. */
#define FRESH_LOCAL_BYTE 0xFF

/* These are reused, and the unused ones form the list of spares. Which one a core gets depends on
 * timing, so it must not see what an earlier core left. */
struct local_memory {
    struct local_memory *next;
    char *bases[BUFFER_KINDS];
    size_t reached[BUFFER_KINDS]; /* each buffer is fresh from this address on */
    void *scratches[SCRATCH_SLOTS];
    size_t scratch_counts[SCRATCH_SLOTS];
};

static pthread_mutex_t spare_lock = PTHREAD_MUTEX_INITIALIZER;
static struct local_memory *spares;

/* The positions whose buffer differs between products. dav-1001 and dav-2002 have the cube unit and
 * the vector unit in one core. */
static enum aicore_buffer buffer_by_product(enum aicore_position position)
{
    const unsigned arch = aicore_current ? aicore_current->arch : 2201;
    const bool is_coupled = arch == 1001 || arch == 2002;
    switch (position) {
    case AICORE_POSITION_C1:
        /* The vendor's table also has UB for dav-3002, but its page on the bias copy has L1. */
        return is_coupled ? BUFFER_UB : BUFFER_L1;
    case AICORE_POSITION_C2:
        /* The coupled products have L0C here. We keep a table apart from it, so that a kernel which
         * is written for a bias table still runs. Its copy draws a warning. */
        return BUFFER_BT;
    case AICORE_POSITION_CO2:
        return is_coupled ? BUFFER_UB : BUFFER_GM;
    case AICORE_POSITION_SPM:
        return is_coupled ? BUFFER_L1 : BUFFER_GM;
    default:
        return BUFFER_GM;
    }
}

enum aicore_buffer buffer_of(enum aicore_position position)
{
    static const uint8_t buffer_by_position[AICORE_POSITIONS + 1] = {
        [AICORE_POSITION_A1] = BUFFER_L1,           [AICORE_POSITION_B1] = BUFFER_L1,
        [AICORE_POSITION_TSCM] = BUFFER_L1,         [AICORE_POSITION_A2] = BUFFER_L0A,
        [AICORE_POSITION_B2] = BUFFER_L0B,          [AICORE_POSITION_CO1] = BUFFER_L0C,
        [AICORE_POSITION_VECIN] = BUFFER_UB,        [AICORE_POSITION_VECOUT] = BUFFER_UB,
        [AICORE_POSITION_VECCALC] = BUFFER_UB,      [AICORE_POSITION_C2PIPE2GM] = BUFFER_FB,
        [AICORE_POSITION_C2PIPE2LOCAL] = BUFFER_FB, [AICORE_NO_POSITION] = BUFFER_UB,
    };
    if (position == AICORE_POSITION_GM || position > AICORE_NO_POSITION)
        return BUFFER_GM;
    return buffer_by_position[position] ? buffer_by_position[position]
                                        : buffer_by_product(position);
}

const char *buffer_name(enum aicore_buffer buffer)
{
    return buffers[buffer].name;
}

size_t buffer_capacity(unsigned arch, enum aicore_buffer buffer)
{
    return arch == 2201 ? buffers[buffer].on_2201 : buffers[buffer].elsewhere;
}

size_t buffer_alignment(enum aicore_buffer buffer)
{
    return buffers[buffer].alignment;
}

void fill_as_fresh(void *at, size_t size)
{
    const struct aicpu_settings *settings = aicore_services->settings;
    memset(at, settings->has_fill ? settings->fill : FRESH_LOCAL_BYTE, size);
}

static struct local_memory *take_spare(void)
{
    pthread_mutex_lock(&spare_lock);
    struct local_memory *memory = spares;
    spares = spares ? spares->next : NULL;
    pthread_mutex_unlock(&spare_lock);
    for (enum aicore_buffer buffer = 0; memory && buffer < BUFFER_KINDS; buffer++) {
        if (memory->reached[buffer])
            fill_as_fresh(memory->bases[buffer], memory->reached[buffer]);
        memory->reached[buffer] = 0;
    }
    return memory;
}

static struct local_memory *memory_of(struct aicore *core)
{
    if (core->memory)
        return core->memory;
    aicore_services->cancel_disable();
    if (!(core->memory = take_spare()))
        core->memory = calloc(1, sizeof *core->memory);
    aicore_services->cancel_enable();
    AICORE_REQUIRE(core->memory, "the host has no memory left");
    aicpu_abi_debug_thread.reached = core->memory->reached;
    aicpu_abi_debug_thread.bases = core->memory->bases;
    return core->memory;
}

__attribute__((cold)) static void extend_reach(struct aicore *core, enum aicore_buffer buffer,
                                               size_t end)
{
    struct local_memory *memory = memory_of(core);
    const size_t size = buffers[buffer].elsewhere;
    char **base = &memory->bases[buffer];
    if (!*base) {
        aicore_services->cancel_disable();
        if ((*base = aligned_alloc(KIB, size)))
            fill_as_fresh(*base, size);
        aicore_services->cancel_enable();
        AICORE_REQUIRE(*base, "the host has no memory left for %s", buffer_name(buffer));
    }
    const size_t reach = round_up(min_size(end, size - 1) + 1, KIB);
    if (memory->reached[buffer] < reach)
        memory->reached[buffer] = reach;
}

char *buffer_reach(struct aicore *core, enum aicore_buffer buffer, size_t end)
{
    if (!core->memory || end >= core->memory->reached[buffer])
        extend_reach(core, buffer, end);
    return core->memory->bases[buffer];
}

void *scratch_array(struct aicore *core, unsigned which, size_t count)
{
    struct local_memory *memory = memory_of(core);
    if (count > memory->scratch_counts[which]) {
        aicore_services->cancel_disable();
        free(memory->scratches[which]);
        memory->scratches[which] = aligned_alloc(KIB, round_up(count * sizeof(float), KIB));
        memory->scratch_counts[which] = memory->scratches[which] ? count : 0;
        aicore_services->cancel_enable();
    }
    AICORE_REQUIRE(memory->scratches[which], "the host has no memory left");
    return memory->scratches[which];
}

void local_memory_release(struct aicore *core)
{
    aicpu_abi_core_ub_size = 0;
    if (!core->memory)
        return;
    pthread_mutex_lock(&spare_lock);
    core->memory->next = spares;
    spares = core->memory;
    pthread_mutex_unlock(&spare_lock);
}
