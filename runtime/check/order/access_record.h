/* access_record.h: describes one access to memory, and says which kinds of access conflict.
 *
 * A flag is a word through which one actor signals another. Accesses to flags have kinds of their
 * own, because they are meant to run at the same time, and so conflict with fewer other kinds.
 */
#ifndef AICPU_CHECK_ORDER_ACCESS_RECORD_H
#define AICPU_CHECK_ORDER_ACCESS_RECORD_H

#include "check/order/actor.h"

#define CHECK_MAX_FRAMES 24

enum check_kind {
    CHECK_READ,
    CHECK_WRITE,
    CHECK_FLAG_LOAD,  /* an atomic or volatile load */
    CHECK_FLAG_STORE, /* an atomic store, or a volatile one after a barrier */
    CHECK_BARE_STORE, /* a volatile store by a kernel that has not yet executed a barrier */
    CHECK_UPDATE,     /* an atomic read-modify-write */
    CHECK_WORD_READ,  /* a copy by the runtime that is so small that it may be polling a flag */
    CHECK_WORD_WRITE, /* the same, for a copy that may be setting a flag */
    CHECK_FREE,       /* a free, or the end of a registration */
    /* The rest are made by an AI Core's scalar unit, through its data cache. */
    CHECK_CACHED_READ,
    CHECK_CACHED_WRITE,
    CHECK_POLL,       /* a read after a clean or that bypasses the cache; also aclrtValueWait */
    CHECK_WRITE_BACK, /* dirty bytes reach memory, in a later epoch than their write */
    CHECK_WHOLE_LINE, /* a write-back also stores the bytes of its line that are not dirty */
    CHECK_KINDS
};

#define CHECK_BIT(kind) (1U << CHECK_##kind)
#define CHECK_WRITING_KINDS                                                                        \
    (CHECK_BIT(WRITE) | CHECK_BIT(FLAG_STORE) | CHECK_BIT(BARE_STORE) | CHECK_BIT(UPDATE) |        \
     CHECK_BIT(WORD_WRITE) | CHECK_BIT(FREE) | CHECK_BIT(CACHED_WRITE) | CHECK_BIT(WRITE_BACK))
#define CHECK_CACHED_KINDS                                                                         \
    (CHECK_BIT(CACHED_READ) | CHECK_BIT(CACHED_WRITE) | CHECK_BIT(POLL) | CHECK_BIT(WRITE_BACK) |  \
     CHECK_BIT(WHOLE_LINE))

static inline bool check_kind_writes(enum check_kind kind)
{
    return CHECK_WRITING_KINDS >> kind & 1;
}

/* For each kind, a bit for each kind that must be ordered with it. The relation is symmetric. */
extern const unsigned check_conflicts[CHECK_KINDS];

/* Where an access is made: a call stack in the program, or a call of the runtime such as
 * aclrtMemcpy. There is one object for each distinct origin, and it is never freed. */
struct check_origin {
    uint64_t key;
    const struct aicpu_site *call;
    uint32_t frame_count;
    uintptr_t frames[]; /* innermost first */
};

/* `context` is that of the thread, which identifies its call stack. */
static inline uint64_t check_origin_key(uintptr_t code, uint64_t context)
{
    return code ^ context * CHECK_MIX;
}

/* An access that this thread is making now. */
struct check_access {
    uintptr_t address;
    size_t size;
    enum check_kind kind;
    uintptr_t code; /* the return address of its hook */
    /* Or, if not NULL, the call of the runtime that makes the access. */
    const struct aicpu_site *call;
    bool is_direct; /* it bypasses an AI Core's data cache, as DMA does */
};

/* What the checker remembers of an access. It has no padding, so that it can be hashed and compared
 * as bytes. */
struct check_access_record {
    struct check_epoch *epoch;
    const struct check_origin *origin;
    uint32_t size; /* of the whole access, up to UINT32_MAX */
    uint16_t kind;
    uint16_t bytes; /* a bit for each byte of the word that the access touches */
};

/* Makes the record of an access by this thread's actor, with `bytes` left at 0. Needs the lock. */
struct check_access_record check_access_record_of(const struct check_access *access);

#endif
