#include "aicore/memory/buffers.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "aicore/numeric/dtype.h"

#define KIB ((size_t)1024)

static const struct {
    const char *name;
    size_t on_2201;
    size_t elsewhere;
    size_t alignment;
} buffers[CORE_BUFFERS] = {
    [CORE_GM] = { "GM", 0, 0, 1 },
    [CORE_UB] = { "UB", 192 * KIB, 256 * KIB, 32 },
    [CORE_L1] = { "L1", 512 * KIB, 512 * KIB, 32 },
    [CORE_L0A] = { "L0A", 64 * KIB, 64 * KIB, 512 },
    [CORE_L0B] = { "L0B", 64 * KIB, 64 * KIB, 512 },
    [CORE_L0C] = { "L0C", 128 * KIB, 256 * KIB, 64 },
    [CORE_BT] = { "the bias table", KIB, 4 * KIB, 64 },
    [CORE_FB] = { "the Fixpipe buffer", 2 * KIB, 4 * KIB, 64 },
};

/* A core gets what an earlier one left in it, as on the device. */
struct core_memory {
    struct core_memory *next;
    char *bases[CORE_BUFFERS];
    void *scratches[CORE_SCRATCHES];
    size_t scratch_counts[CORE_SCRATCHES];
};

static pthread_mutex_t spare_lock = PTHREAD_MUTEX_INITIALIZER;
static struct core_memory *spares;

enum core_buffer memory_buffer_of(enum aicpu_position position)
{
    static const uint8_t homes[AICPU_POSITIONS + 1] = {
        [AICPU_A1] = CORE_L1,           [AICPU_B1] = CORE_L1,      [AICPU_C1] = CORE_L1,
        [AICPU_TSCM] = CORE_L1,         [AICPU_A2] = CORE_L0A,     [AICPU_B2] = CORE_L0B,
        [AICPU_C2] = CORE_BT,           [AICPU_CO1] = CORE_L0C,    [AICPU_VECIN] = CORE_UB,
        [AICPU_VECOUT] = CORE_UB,       [AICPU_VECCALC] = CORE_UB, [AICPU_C2PIPE2GM] = CORE_FB,
        [AICPU_C2PIPE2LOCAL] = CORE_FB,
    };
    return position < AICPU_POSITIONS ? homes[position] : CORE_GM;
}

const char *memory_name(enum core_buffer buffer)
{
    return buffers[buffer].name;
}

size_t memory_capacity(const struct core *core, enum core_buffer buffer)
{
    return core->arch == 2201 ? buffers[buffer].on_2201 : buffers[buffer].elsewhere;
}

size_t memory_alignment(enum core_buffer buffer)
{
    return buffers[buffer].alignment;
}

static void find_memory(struct core *core, enum core_buffer buffer)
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
    /* As a float the usual filler is almost 0, and would hide a sum that was never started. */
    if (!*base && (*base = aligned_alloc(KIB, buffers[buffer].elsewhere)))
        memset(*base, buffer == CORE_L0C ? 0x7F : AICPU_FRESH_BYTE, buffers[buffer].elsewhere);
}

char *memory_base(struct core *core, enum core_buffer buffer)
{
    if (!core->memory || !core->memory->bases[buffer]) {
        core_runtime->cancel_disable();
        find_memory(core, buffer);
        core_runtime->cancel_enable();
    }
    if (!core->memory || !core->memory->bases[buffer])
        core_fail("the host has no memory left for %s", memory_name(buffer));
    return core->memory->bases[buffer];
}

void *memory_scratch(struct core *core, unsigned which, size_t count)
{
    memory_base(core, CORE_BT);
    struct core_memory *memory = core->memory;
    if (count > memory->scratch_counts[which]) {
        core_runtime->cancel_disable();
        free(memory->scratches[which]);
        memory->scratches[which] = aligned_alloc(KIB, core_round_up(count * sizeof(float), KIB));
        memory->scratch_counts[which] = memory->scratches[which] ? count : 0;
        core_runtime->cancel_enable();
    }
    CORE_NEED(memory->scratches[which], "the host has no memory left");
    return memory->scratches[which];
}

void memory_give_back(struct core *core)
{
    if (!core->memory)
        return;
    pthread_mutex_lock(&spare_lock);
    core->memory->next = spares;
    spares = core->memory;
    pthread_mutex_unlock(&spare_lock);
}

static const struct aicpu_allocation *find_allocation(struct core *core, const char *at)
{
    const unsigned slots = sizeof core->known / sizeof *core->known;
    for (unsigned i = 0; i < slots; i++)
        if ((uintptr_t)at - (uintptr_t)core->known[i].start < core->known[i].padded)
            return &core->known[i];
    struct aicpu_allocation *found = &core->known[core->known_count++ % slots];
    core_runtime->cancel_disable();
    *found = core_runtime->memory_find(at);
    core_runtime->cancel_enable();
    return found;
}

/* The checker knows more of allocations, and lets the program go on. */
static void need_global(struct core *core, const struct aicpu_span *span, const char *role,
                        size_t size)
{
    const struct aicpu_allocation *block =
        core_watcher() ? NULL : find_allocation(core, span->data);
    if (block && block->start)
        CORE_NEED(size <= block->padded - (size_t)(span->data - block->start),
                  "%s is out of range: it takes %zu bytes at offset %td of an allocation of %zu",
                  role, size, span->data - block->start, block->size);
}

char *memory_need(struct core *core, const struct aicpu_span *span, const char *role, size_t size,
                  size_t alignment)
{
    const enum core_buffer buffer = memory_buffer_of(span->position);
    CORE_NEED(span->data, "%s has no memory; set or allocate the tensor first", role);
    CORE_NEED((uintptr_t)span->data % alignment == 0,
              "%s is misaligned: it starts %zu bytes past a multiple of %zu", role,
              (size_t)((uintptr_t)span->data % alignment), alignment);
    /* DMA moves whole blocks, so a global tensor's last one may be only partly its own. */
    const int64_t slack = buffer == CORE_GM && span->room > 0 ? -span->room & (CORE_BLOCK - 1) : 0;
    CORE_NEED(span->room >= 0 && size <= (size_t)(span->room + slack),
              "%s is out of range: it takes %zu bytes, and its tensor has %" PRId64 " left", role,
              size, span->room);
    if (buffer == CORE_GM)
        need_global(core, span, role, size);
    else
        CORE_NEED((uintptr_t)span->data - (uintptr_t)memory_base(core, buffer) + size <=
                      memory_capacity(core, buffer),
                  "%s is out of range: it takes %zu bytes, and runs past the end of %s", role, size,
                  memory_name(buffer));
    return span->data;
}

char *memory_need_in(struct core *core, const struct aicpu_span *span, enum core_buffer buffer,
                     const char *role, size_t size, size_t alignment)
{
    CORE_NEED(!span->data || memory_buffer_of(span->position) == buffer,
              "%s is in %s, and must be in %s", role, memory_name(memory_buffer_of(span->position)),
              memory_name(buffer));
    return memory_need(core, span, role, size, alignment);
}

struct aicpu_span aicpu_abi_core_local(const char *call, enum aicpu_position position,
                                       uint64_t address, uint64_t size)
{
    struct core *core = CORE_ENTER(call);
    const enum core_buffer buffer = memory_buffer_of(position);
    const size_t capacity = memory_capacity(core, buffer);
    CORE_NEED(buffer != CORE_GM, "position %d is not in a core's own memory", (int)position);
    CORE_NEED(address % CORE_BLOCK == 0,
              "the address %" PRIu64 " is misaligned: it is no multiple of 32", address);
    CORE_NEED(address + size <= capacity,
              "%s is full: it has %zu bytes, and this takes %" PRIu64 " from address %" PRIu64,
              memory_name(buffer), capacity, size, address);
    return (struct aicpu_span){ memory_base(core, buffer) + address,
                                (int64_t)core_round_up(size, CORE_BLOCK), position };
}

uint64_t aicpu_abi_core_address(const struct aicpu_span *span)
{
    const enum core_buffer buffer = memory_buffer_of(span->position);
    return buffer == CORE_GM
               ? (uintptr_t)span->data
               : (uint64_t)(span->data - memory_base(CORE_ENTER("GetPhyAddr"), buffer));
}

void aicpu_abi_core_vet_scalar(const char *call, const struct aicpu_span *span, uint64_t index,
                               uint64_t size)
{
    CORE_ENTER(call);
    const enum core_buffer buffer = memory_buffer_of(span->position);
    CORE_NEED(span->data, "the tensor has no memory; set or allocate it first");
    CORE_NEED(buffer <= CORE_UB, "%s allows no scalar access", memory_name(buffer));
    core_fail("index %" PRId64 " is out of range: the tensor has %" PRId64 " elements left",
              (int64_t)index, span->room / (int64_t)size);
}

static void unlock(void *lock)
{
    pthread_mutex_unlock(lock);
}

void memory_store(const struct core *core, const struct aicpu_span *span, char *at,
                  const char *from, size_t size, enum aicpu_atomic mode, enum aicpu_element element)
{
    static pthread_mutex_t atomic_lock = PTHREAD_MUTEX_INITIALIZER;
    if (mode == AICPU_STORE || memory_buffer_of(span->position) != CORE_GM) {
        memory_note(core, span, at, size, AICPU_DMA_WRITE);
        memmove(at, from, size);
        return;
    }
    memory_note(core, span, at, size, AICPU_DMA_UPDATE);
    core_runtime->cancel_disable();
    pthread_mutex_lock(&atomic_lock);
    core_runtime->run_push_cleanup(unlock, &atomic_lock);
    element_combine(mode == AICPU_ATOMIC_ADD   ? AICPU_ADD
                    : mode == AICPU_ATOMIC_MAX ? AICPU_MAX
                                               : AICPU_MIN,
                    element, at, at, from, size / element_bytes(element, 1));
    core_runtime->run_pop_cleanup();
    pthread_mutex_unlock(&atomic_lock);
    core_runtime->cancel_enable();
}
