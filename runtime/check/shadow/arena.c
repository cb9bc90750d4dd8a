#include "check/shadow/arena.h"

#include <sys/mman.h>

#define MIN_SLOT_BITS 9
#define CLASS_COUNT (CHECK_CLASS_BITS - MIN_SLOT_BITS + 1)

/* A large allocation returns its pages to the system when it is freed, in units of this size. It is
 * a multiple of every page size. */
#define RETURN_UNIT ((uintptr_t)64 << 10)

static struct size_class {
    struct check_allocation **slots;
    size_t count;
    struct check_allocation *idle;
} classes[CLASS_COUNT];

/* Freed allocations, oldest first. Arguments have their own queue, so that many launches do not
 * push the program's allocations out. */
static struct quarantine {
    struct aicpu_link allocations;
    size_t count;
    size_t weight;
    const size_t max_count;
    const size_t max_weight;
} quarantines[] = {
    [CHECK_FROM_MALLOC] = { LIST_INITIALIZER(quarantines[0].allocations), 0, 0, 4096, 16 << 20 },
    [CHECK_ARGUMENTS] = { LIST_INITIALIZER(quarantines[1].allocations), 0, 0, 64, 1 << 20 },
};

static struct size_class *class_at(uintptr_t address)
{
    return &classes[(address - check_arena) >> CHECK_CLASS_BITS];
}

static struct check_allocation *take_slot(unsigned bits)
{
    struct size_class *part = &classes[bits - MIN_SLOT_BITS];
    struct check_allocation *allocation = part->idle;
    if (allocation) {
        part->idle = allocation->next_idle;
        return allocation;
    }
    if (part->count >> (CHECK_CLASS_BITS - bits))
        return NULL;
    if (!(part->count & (part->count - 1)))
        part->slots =
            check_resize(part->slots, (2 * part->count + 1) * sizeof(struct check_allocation *));
    allocation = part->slots[part->count] = check_allocate(sizeof *allocation);
    allocation->start = check_arena + ((uintptr_t)(bits - MIN_SLOT_BITS) << CHECK_CLASS_BITS) +
                        (part->count++ << bits) + ((uintptr_t)1 << bits) / 4;
    return allocation;
}

struct check_allocation *check_arena_take(size_t room)
{
    unsigned bits = MIN_SLOT_BITS;
    while (bits <= CHECK_CLASS_BITS && room > ((size_t)1 << bits) / 2)
        bits++;
    return bits <= CHECK_CLASS_BITS ? take_slot(bits) : NULL;
}

struct check_allocation *check_arena_find(uintptr_t address)
{
    const size_t index = (address - check_arena) >> CHECK_CLASS_BITS;
    const size_t slot =
        (address - check_arena) % ((uintptr_t)1 << CHECK_CLASS_BITS) >> (index + MIN_SLOT_BITS);
    return index < CLASS_COUNT && slot < classes[index].count ? classes[index].slots[slot] : NULL;
}

bool check_arena_share_slot(uintptr_t address, uintptr_t other)
{
    const size_t bits = ((address - check_arena) >> CHECK_CLASS_BITS) + MIN_SLOT_BITS;
    return (address - check_arena) >> bits == (other - check_arena) >> bits;
}

static bool keeps_its_pages(const struct check_allocation *allocation)
{
    return allocation->size < 4 * RETURN_UNIT;
}

static void give_pages_back(const struct check_allocation *allocation)
{
    const uintptr_t start = allocation->start & -RETURN_UNIT;
    const size_t size =
        (allocation->start + allocation->size - start + RETURN_UNIT - 1) & -RETURN_UNIT;
    madvise((void *)start, size, MADV_DONTNEED);
    madvise(check_arena_cell(start), size, MADV_DONTNEED);
}

/* What an allocation costs while it is in quarantine. One that has returned its pages still costs
 * page tables and addresses. */
static size_t weight_of(const struct check_allocation *allocation)
{
    return keeps_its_pages(allocation) ? allocation->size : allocation->size / CHECK_PAGE;
}

void check_arena_retire(struct check_allocation *allocation)
{
    struct quarantine *quarantine = &quarantines[allocation->kind];
    quarantine->weight += weight_of(allocation);
    if (!keeps_its_pages(allocation))
        give_pages_back(allocation);
    list_append(&quarantine->allocations, &allocation->link);
    quarantine->count++;

    while (quarantine->count > quarantine->max_count ||
           quarantine->weight > quarantine->max_weight) {
        struct check_allocation *oldest =
            container_of(quarantine->allocations.next, struct check_allocation, link);
        list_remove(&oldest->link);
        quarantine->count--;
        quarantine->weight -= weight_of(oldest);
        oldest->next_idle = class_at(oldest->start)->idle;
        class_at(oldest->start)->idle = oldest;
    }
}

void check_arena_mark(void)
{
    for (const struct size_class *part = classes; part < classes + CLASS_COUNT; part++)
        for (size_t i = 0; i < part->count; i++)
            if (part->slots[i]->freed.epoch)
                part->slots[i]->freed.epoch->is_marked = true;
}
