#include "aicore/memory/buffers.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "aicore/numeric/integer.h"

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

/* These are reused and never cleared, so a core finds what an earlier one left, as on the device.
 * The unused ones form the list of spares. */
struct local_memory {
    struct local_memory *next;
    char *bases[BUFFER_KINDS];
    void *scratches[SCRATCH_SLOTS];
    size_t scratch_counts[SCRATCH_SLOTS];
};

static pthread_mutex_t spare_lock = PTHREAD_MUTEX_INITIALIZER;
static struct local_memory *spares;

enum aicore_buffer buffer_of(enum aicore_position position)
{
    static const uint8_t buffer_by_position[AICORE_POSITIONS + 1] = {
        [AICORE_POSITION_A1] = BUFFER_L1,           [AICORE_POSITION_B1] = BUFFER_L1,
        [AICORE_POSITION_C1] = BUFFER_L1,           [AICORE_POSITION_TSCM] = BUFFER_L1,
        [AICORE_POSITION_A2] = BUFFER_L0A,          [AICORE_POSITION_B2] = BUFFER_L0B,
        [AICORE_POSITION_C2] = BUFFER_BT,           [AICORE_POSITION_CO1] = BUFFER_L0C,
        [AICORE_POSITION_VECIN] = BUFFER_UB,        [AICORE_POSITION_VECOUT] = BUFFER_UB,
        [AICORE_POSITION_VECCALC] = BUFFER_UB,      [AICORE_POSITION_C2PIPE2GM] = BUFFER_FB,
        [AICORE_POSITION_C2PIPE2LOCAL] = BUFFER_FB, [AICORE_NO_POSITION] = BUFFER_UB,
    };
    return position <= AICORE_NO_POSITION ? buffer_by_position[position] : BUFFER_GM;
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

static void allocate_buffer(struct aicore *core, enum aicore_buffer buffer)
{
    if (!core->memory) {
        pthread_mutex_lock(&spare_lock);
        core->memory = spares;
        spares = spares ? spares->next : NULL;
        pthread_mutex_unlock(&spare_lock);
    }
    if (!core->memory && !(core->memory = calloc(1, sizeof *core->memory)))
        return;
    char **base = &core->memory->bases[buffer];
    /* L0C gets another fill pattern. Read as a float, the usual one is almost 0, so a kernel that
     * adds to an uninitialised result would seem to be right. */
    if (!*base && (*base = aligned_alloc(KIB, buffers[buffer].elsewhere)))
        memset(*base, buffer == BUFFER_L0C ? 0x7F : AICPU_FRESH_BYTE, buffers[buffer].elsewhere);
}

char *buffer_base(struct aicore *core, enum aicore_buffer buffer)
{
    if (!core->memory || !core->memory->bases[buffer]) {
        aicore_services->cancel_disable();
        allocate_buffer(core, buffer);
        aicore_services->cancel_enable();
    }
    if (!core->memory || !core->memory->bases[buffer])
        aicore_fail("the host has no memory left for %s", buffer_name(buffer));
    return core->memory->bases[buffer];
}

void *scratch_array(struct aicore *core, unsigned which, size_t count)
{
    buffer_base(core, BUFFER_BT); /* only so that core->memory is set; this is the smallest */
    struct local_memory *memory = core->memory;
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
