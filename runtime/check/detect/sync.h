/* sync.h: order that passes through an address: a flag, an atomic or a lock. */
#ifndef AICPU_CHECK_DETECT_SYNC_H
#define AICPU_CHECK_DETECT_SYNC_H

#include "check/order/access_record.h"
#include "check/order/thread.h"

/* These take the lock themselves. */

/* Added to the address that a small copy releases. Only a load acquires that, so that a counter
 * which is cleared too late is still a race. */
#define CHECK_BY_COPY ((uintptr_t)1 << 50)

void check_acquire(uintptr_t address);
void check_acquire_flag(uintptr_t address);
void check_release(uintptr_t address);

/* DataStoreBarrier, or a fence: later stores to flags publish all that came before. */
void check_barrier(void);

/* Before a store that releases nothing by itself, and has been judged. */
void check_flag_store(const struct check_access *access);

/* Before a load of a flag that the checker cannot make itself, and so cannot acquire after. */
void check_poll(uintptr_t address);

/* These need it. */

void check_publish(uintptr_t address, struct check_actor *actor);
void check_acquire_published(struct check_actor *actor, uintptr_t address);

/* Whether a release at the address came after the epoch. */
bool check_has_published(uintptr_t address, struct aicpu_epoch epoch);

/* Acquires for the last check_poll(), whose load has been made by now. */
void check_acquire_pending_poll(struct check_thread *thread);

/* This thread's actor, after that. */
struct check_actor *check_actor_after_poll(void);

/* For a wait that any store to the word may have ended, a plain one too. */
void check_acquire_word(struct check_actor *actor, uintptr_t address, size_t size);

#endif
