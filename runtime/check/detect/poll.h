/* poll.h: tells an AI Core's polling loop from a single unsynchronised read.
 *
 * To poll is to read a flag again and again until someone sets it. A loop that reads first and
 * cleans afterwards starts with an ordinary read, which looks like a race. So a report about such a
 * read is deferred. If the core then reads the same line as a poll, the first read was part of the
 * loop, and the report is dropped. If the core first reaches a barrier, a cross-core flag or its
 * end, the report is made.
 *
 * If the flag was set long before, the loop would end after its first read, and never show that it
 * is a loop. But a read that races with a write may legally return the old value. The checker
 * returns that value once, which makes a loop go round again.
 *
 * Everything here needs the lock, unless it says otherwise.
 */
#ifndef AICPU_CHECK_DETECT_POLL_H
#define AICPU_CHECK_DETECT_POLL_H

#include "check/order/access_record.h"
#include "check/order/thread.h"

/* A larger DMA read is never a poll. This leaves room for a flag of 32 bytes for each core. */
#define CHECK_MAX_POLLED_FETCH 2048

typedef void check_reporter(const struct check_access_record *first,
                            const struct check_access_record *second, uintptr_t address);

/* Both make the deferred reports. Call the first when a core starts or synchronises, and the second
 * when it ends. */
void check_polls_restart(void);
void check_polls_end(struct check_thread *thread);

/* If one of the two accesses is a read that may be a poll, defers the report and returns true. */
bool check_polls_defer(check_reporter *report, const struct check_access_record *first,
                       const struct check_access_record *second, uintptr_t address);

/* This core is now known to poll the range. Drops the deferred reports about it. */
void check_polls_confirm(uintptr_t address, size_t size);

/* Whether a report about this core's latest read was deferred. Needs no lock. */
bool check_polls_have_just_deferred(void);

/* Gives that read the old value. If the old value is not known, and the write looks like the
 * setting of a flag, the read is taken for a poll. */
void check_polls_rewind(void *value, uintptr_t address, size_t size);

/* A read through a pointer cannot be given an old value, because the program makes it. The first
 * function notes such a read. The second, in the core's next hook, takes it for a poll if it raced
 * with the setting of a flag. */
void check_polls_note_pointer(const struct check_access *read);
void check_polls_resolve_pointer_read(void);

/* Whether the second has anything to do. Needs no lock. */
bool check_polls_are_unresolved(void);

/* Call this for each DMA of a core, with a size of 0 if the DMA cannot be a poll. Returns whether
 * it is one, which means that it repeats the core's last DMA or its last poll. Needs no lock. */
bool check_polls_note_transfer(uintptr_t address, size_t size);

/* For the garbage collector: marks the epochs of the deferred reports. */
void check_polls_mark(const struct check_thread *thread);

#endif
