#include "check/order/access_record.h"

#include <search.h>

#include "check/order/thread.h"

#define ALL ((1U << CHECK_KINDS) - 1)
#define READS (CHECK_BIT(READ) | CHECK_BIT(CACHED_READ))
#define WORD (CHECK_BIT(WORD_READ) | CHECK_BIT(WORD_WRITE))
#define CORE_WRITES (CHECK_BIT(CACHED_WRITE) | CHECK_BIT(WRITE_BACK))
#define AGAINST_FLAGS                                                                              \
    (READS | CHECK_BIT(WRITE) | CHECK_BIT(FREE) | CORE_WRITES | CHECK_BIT(WHOLE_LINE))
#define AGAINST_CORES (ALL & ~(CHECK_BIT(FLAG_LOAD) | CHECK_BIT(POLL) | CHECK_BIT(WHOLE_LINE)))

const unsigned check_conflicts[CHECK_KINDS] = {
    [CHECK_READ] = CHECK_WRITING_KINDS,
    [CHECK_WRITE] = ALL & ~CHECK_BIT(POLL),
    [CHECK_FLAG_LOAD] = CHECK_BIT(WRITE) | CHECK_BIT(FREE),
    [CHECK_FLAG_STORE] = AGAINST_FLAGS | CHECK_BIT(WORD_WRITE),
    [CHECK_BARE_STORE] = AGAINST_FLAGS | WORD | CHECK_BIT(BARE_STORE) | CHECK_BIT(UPDATE),
    [CHECK_UPDATE] = AGAINST_FLAGS | WORD | CHECK_BIT(BARE_STORE),
    [CHECK_WORD_READ] = CHECK_WRITING_KINDS & ~CHECK_BIT(FLAG_STORE),
    [CHECK_WORD_WRITE] = ALL & ~(CHECK_BIT(FLAG_LOAD) | CHECK_BIT(POLL)),
    [CHECK_FREE] = ALL & ~CHECK_BIT(WHOLE_LINE),
    [CHECK_CACHED_READ] = CHECK_WRITING_KINDS,
    [CHECK_CACHED_WRITE] = AGAINST_CORES,
    [CHECK_POLL] = CHECK_BIT(FREE),
    [CHECK_WRITE_BACK] = AGAINST_CORES,
    [CHECK_WHOLE_LINE] =
        (CHECK_WRITING_KINDS & ~(CORE_WRITES | CHECK_BIT(FREE))) | CHECK_BIT(WHOLE_LINE),
};

static int compare_origins(const void *left, const void *right)
{
    const uint64_t a = ((const struct check_origin *)left)->key;
    const uint64_t b = ((const struct check_origin *)right)->key;
    return (a > b) - (a < b);
}

static const struct check_origin *origin_of(const struct check_thread *thread,
                                            const struct check_access *access)
{
    static void *origins;
    const struct check_origin wanted = { .key = access->call ? (uintptr_t)access->call
                                                             : check_origin_key(access->code,
                                                                                thread->context) };
    struct check_origin *const *known = tfind(&wanted, &origins, compare_origins);
    if (known)
        return *known;

    struct check_origin *origin =
        check_allocate(sizeof *origin + CHECK_MAX_FRAMES * sizeof *origin->frames);
    origin->key = wanted.key;
    origin->call = access->call;
    origin->frames[origin->frame_count++] = access->code - 1;
    for (uint32_t depth = thread->depth < CHECK_MAX_DEPTH ? thread->depth : CHECK_MAX_DEPTH;
         depth && origin->frame_count < CHECK_MAX_FRAMES;)
        origin->frames[origin->frame_count++] = thread->frames[--depth].caller - 1;
    tsearch(origin, &origins, compare_origins);
    return origin;
}

struct check_access_record check_access_record_of(const struct check_access *access)
{
    struct check_thread *thread = check_acting_thread();
    return (struct check_access_record){
        .epoch = check_actor_epoch(thread->actor),
        .origin = origin_of(thread, access),
        .size = access->size < UINT32_MAX ? (uint32_t)access->size : UINT32_MAX,
        .kind = (uint16_t)access->kind,
    };
}
