/* access_record.h: one access to memory, and which kinds of access conflict. */
#ifndef AICPU_CHECK_ORDER_ACCESS_RECORD_H
#define AICPU_CHECK_ORDER_ACCESS_RECORD_H

#include "check/order/actor.h"

#define CHECK_MAX_FRAMES 24

enum check_kind {
    CHECK_READ,
    CHECK_WRITE,
    CHECK_FLAG_LOAD,  /* atomic or volatile */
    CHECK_FLAG_STORE, /* atomic, or volatile after a barrier */
    CHECK_BARE_STORE, /* volatile, in a kernel that has had no barrier */
    CHECK_UPDATE,     /* an atomic read-modify-write */
    CHECK_WORD_READ,  /* a runtime copy so small that it may be polling a flag */
    CHECK_WORD_WRITE, /* ... or setting one */
    CHECK_FREE,       /* or the end of a registration */
    /* An AI Core's scalar unit. */
    CHECK_CACHED_READ,
    CHECK_CACHED_WRITE,
    CHECK_POLL,       /* a read after a clean, or round the cache; also a stream's value wait */
    CHECK_WRITE_BACK, /* of dirty bytes, in a later epoch than their write */
    CHECK_WHOLE_LINE, /* what a write-back does to the rest of its line */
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

/* For each kind, those that must be ordered with it. It is symmetric. */
extern const unsigned check_conflicts[CHECK_KINDS];

/* Where an access is made: in code, or by a call of the runtime. Interned, and never freed. */
struct check_origin {
    uint64_t key;
    const struct aicpu_site *call;
    uint32_t frame_count;
    uintptr_t frames[]; /* innermost first */
};

/* An access that is being made. */
struct check_access {
    uintptr_t address;
    size_t size;
    enum check_kind kind;
    uintptr_t code;                /* the return address of its hook */
    const struct aicpu_site *call; /* or else the call that it is made for */
    bool is_direct;                /* it does not pass a core's cache */
};

/* One that has been made. It has no padding, so that it can be compared as bytes. */
struct check_access_record {
    struct check_epoch *epoch;
    const struct check_origin *origin;
    uint32_t size; /* saturated */
    uint16_t kind;
    uint16_t bytes; /* which of its word's four, as bits */
};

/* For this thread's actor. Needs the lock. */
struct check_access_record check_access_record_of(const struct check_access *access);

#endif
