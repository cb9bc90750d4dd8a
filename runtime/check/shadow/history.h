/* history.h: the history of a 4-byte word is the set of earlier accesses to it that a later access
 * could race with.
 *
 * Most words have the same history as many others. So each distinct history is stored once, never
 * changes, and has a number. A word's cell holds only that number, and a thread can cache the
 * transition from one number to the next. Everything here needs the lock.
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
    uint32_t next; /* the next number in its hash bucket */
    bool is_marked;
    uint64_t hash;

    uint16_t memory_kind;
    uint16_t bytes; /* a bit for each byte of the word that lies inside its allocation */
    uint32_t count;
    struct check_access_record records[];
};

/* Number 0 is an empty history: the word is not tracked, or its cell is not set up yet. */
const struct check_history *check_history(uint32_t number);

static inline const struct check_history *check_history_at(uintptr_t address)
{
    return check_history(check_cell_load(check_cell_at(address)) >> CHECK_NUMBER_SHIFT);
}

/* The next three return the number of a history that is derived from `number`.
 *
 * The same records, in a word of this kind of memory of which these bytes are allocated.
 */
uint32_t check_history_in_memory(uint32_t number, enum check_memory_kind memory_kind,
                                 unsigned bytes);

/* With the actor's new record, and without the records that it makes redundant. */
uint32_t check_history_after(uint32_t number, const struct check_actor *actor,
                             struct check_access_record record);

/* Without the plain reads of these bytes that one actor has made in the epoch `since` or later. */
uint32_t check_history_without_reads(uint32_t number, struct aicpu_epoch since, unsigned bytes);

/* Whether the two touch a common byte, conflict, and are not ordered. `record` is the actor's. */
bool check_record_races(const struct check_access_record *earlier, const struct check_actor *actor,
                        const struct check_access_record *record);

extern size_t check_history_count;

void check_history_mark(uint32_t number);

/* Frees the histories that are not marked. Marks the epochs of the others, and clears their
 * marks. */
void check_histories_sweep(void);

#endif
