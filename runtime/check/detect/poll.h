/* poll.h: tells an AI Core's polling loop from a single unsynchronised read.
 *
 * A loop that reads before it cleans starts with an ordinary read. So a report about such a read is
 * put off, as a doubt. If the core reads the same line again as a poll, the first read was a poll
 * too, and the doubt is dropped. If it reaches a barrier, a cross-core flag or its end first, the
 * report is made. A read that races with a write may legally return the old value, and is given
 * that once, so that a loop comes round even if its flag was set long before.
 *
 * All of it needs the lock, unless it says otherwise.
 */
#ifndef AICPU_CHECK_DETECT_POLL_H
#define AICPU_CHECK_DETECT_POLL_H

#include "check/order/access_record.h"
#include "check/order/thread.h"

/* A DMA read of more bytes is never a poll. Each core of a chip may have a block of 32 in it. */
#define CHECK_MAX_POLLED_FETCH 2048

typedef void check_reporter(const struct check_access_record *first,
                            const struct check_access_record *second, uintptr_t address);

/* At a core's start, and where it synchronises. Its earlier reads cannot become polls any more. */
void check_polls_restart(void);
void check_polls_end(struct check_thread *thread);

/* Takes over the report and returns true, if one of the two is a read that may be a poll. */
bool check_polls_defer(check_reporter *report, const struct check_access_record *first,
                       const struct check_access_record *second, uintptr_t address);

/* This core polls the range. */
void check_polls_confirm(uintptr_t address, size_t size);

/* Whether the read that this core has just made raised a doubt. This one needs no lock. */
bool check_polls_have_just_deferred(void);

/* Gives that read its old value, or else the benefit of the doubt if the write set a flag. */
void check_polls_rewind(void *value, uintptr_t address, size_t size);

/* A read through a pointer cannot be given an old value, as the program makes it. The core's next
 * call of check_polls_resolve_pointer_read() takes it for a poll if it raced with the setting of a
 * flag. */
void check_polls_note_pointer(const struct check_access *read);
void check_polls_resolve_pointer_read(void);

/* For each DMA of a core, with a size of 0 unless it may be polling. Returns whether it is: it
 * repeats the core's last DMA, or its last poll. */
bool check_polls_note_transfer(uintptr_t address, size_t size);

/* The epochs of its doubts must survive a collection. */
void check_polls_mark(const struct check_thread *thread);

#endif
