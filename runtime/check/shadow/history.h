/* history.h: what has been done to a word of four bytes that a later access could conflict with.
 *
 * Histories are interned and never change, so the shadow needs only a number for each word, and a
 * step from one to the next can be remembered. All of it needs the lock.
 */
#ifndef AICPU_CHECK_SHADOW_HISTORY_H
#define AICPU_CHECK_SHADOW_HISTORY_H

#include "check/order/access_record.h"
#include "check/shadow/shadow.h"

enum check_memory_kind {
    CHECK_ON_DEVICE,
    CHECK_PINNED,
    CHECK_MAPPED, /* host memory that kernels may use */
};

struct check_history {
    uint32_t next; /* in its bucket */
    bool is_marked;
    uint64_t hash;

    uint16_t memory_kind;
    uint16_t bytes; /* that belong to the block, as bits */
    uint32_t count;
    struct check_access_record records[];
};

/* Number 0 is none: the word is not tracked, or not yet. */
const struct check_history *check_history(uint32_t number);

static inline const struct check_history *check_history_at(uintptr_t address)
{
    return check_history(check_cell_load(check_cell_at(address)) >> CHECK_NUMBER_SHIFT);
}

/* The same uses as `number` has, in a word with this place and these bytes. */
uint32_t check_history_in_memory(uint32_t number, enum check_memory_kind memory_kind,
                                 unsigned bytes);

/* Adds the actor's use, and forgets those that it makes redundant. */
uint32_t check_history_after(uint32_t number, const struct check_actor *actor,
                             struct check_access_record record);

/* Without the plain reads of these bytes that the actor has made from that tick on. */
uint32_t check_history_without_reads(uint32_t number, struct aicpu_epoch since, unsigned bytes);

bool check_record_races(const struct check_access_record *earlier, const struct check_actor *actor,
                        const struct check_access_record *record);

extern size_t check_history_count;

void check_history_mark(uint32_t number);

/* Frees the histories without a mark, and marks the epochs of the others. */
void check_histories_sweep(void);

#endif
