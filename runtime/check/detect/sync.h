/* sync.h: order that passes from one actor to another through an address: that of a flag, an atomic
 * or a lock. All that an actor did before it releases at an address happens before all that another
 * does after it acquires there. */
#ifndef AICPU_CHECK_DETECT_SYNC_H
#define AICPU_CHECK_DETECT_SYNC_H

#include "check/order/access_record.h"
#include "check/order/thread.h"

/* The functions of this first group take the lock themselves. */

/* A small copy by the runtime may be setting a flag, so it releases at its address plus this
 * offset. A load of the flag acquires there, but an atomic update does not. So a memset that clears
 * a counter still races with a kernel that counts. */
#define CHECK_BY_COPY ((uintptr_t)1 << 50)

void check_acquire(uintptr_t address);

/* Also acquires what a small copy has released. */
void check_acquire_flag(uintptr_t address);
void check_release(uintptr_t address);

/* For DataStoreBarrier or a fence. Later stores to flags release all that came before it. */
void check_barrier(void);

/* Call this before a volatile or relaxed store, after checking it. Such a store releases only what
 * a barrier has put in order. */
void check_flag_store(const struct check_access *access);

/* Call this before a volatile load. The program makes that load after the hook has returned, so the
 * acquire is left pending until the thread next enters the checker. */
void check_poll(uintptr_t address);

/* The functions below need the lock. */

/* Release and acquire, for any actor. */
void check_publish(uintptr_t address, struct check_actor *actor);
void check_acquire_published(struct check_actor *actor, uintptr_t address);

/* Whether the epoch happens before some release at the address. */
bool check_has_published(uintptr_t address, struct aicpu_epoch epoch);

/* Makes the acquire that check_poll() left pending. */
void check_acquire_pending_poll(struct check_thread *thread);

/* Does that for this thread, forgets the poll, and returns the thread's actor. */
struct check_actor *check_actor_after_poll(void);

/* For a wait on the value of a word. Any store may have ended it, even a plain one, so this
 * acquires from every write in the word's history. */
void check_acquire_word(struct check_actor *actor, uintptr_t address, size_t size);

#endif
