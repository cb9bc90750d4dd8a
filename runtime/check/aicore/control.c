/* control.c: an AI Core's start and end, and its synchronisation with other cores. */
#include <string.h>

#include "check/aicore/aicore.h"
#include "check/detect/dcache.h"
#include "check/detect/poll.h"
#include "check/detect/sync.h"
#include "check/detect/write_back.h"
#include "check/report/report.h"

/* A read before a synchronisation can no longer turn out to be the start of a polling loop. */
static struct aicpu_epoch synchronises(void)
{
    struct aicpu_epoch epoch = { 0 };
    CHECK_LOCKED
    {
        check_dcache_finish_pointer_read();
        check_polls_restart();
        epoch = check_actor_begin_epoch(check_self.thread->actor);
    }
    return epoch;
}

static void releases(uintptr_t key)
{
    synchronises();
    check_release(key);
}

static uint64_t seen_of(uint64_t actor)
{
    uint64_t tick = 0;
    CHECK_LOCKED
    {
        check_acquire_pending_poll(check_self.thread);
        tick = check_clock_reach(check_self.thread->actor->clock, actor);
    }
    return tick;
}

/* A flag's counter overflows unless the given wait happens before this set. */
static void needs_wait(uintptr_t key, struct aicpu_epoch wait, uint32_t flag, uintptr_t code)
{
    CHECK_LOCKED
    {
        const struct check_access_record set =
            check_access_record_of(&(struct check_access){ .kind = CHECK_UPDATE, .code = code });
        if (!wait.actor || !check_has_published(key, wait))
            check_report_flag_overflow(&set, flag);
    }
}

static void begins(bool is_cube, uint32_t index, size_t cache_size)
{
    CHECK_LOCKED
    {
        struct check_thread *thread = check_self.thread;
        if (!thread->cache)
            thread->cache = check_allocate(sizeof *thread->cache);
        memset(thread->cache->cleaned, 0, sizeof thread->cache->cleaned);
        thread->cache->sets = cache_size / CHECK_LINE / CHECK_WAYS;
        thread->cache->has_cleaned_all = false;
        thread->actor->work.aicore_kind = is_cube ? "AIC" : "AIV";
        thread->actor->work.aicore_index = index;
        /* An AI Core needs no DataStoreBarrier: its accesses count as ordered from the start. */
        thread->actor->has_had_barrier = true;
        check_polls_restart();
        check_self.is_aicore = true;
    }
}

static void ends(bool flushes)
{
    CHECK_LOCKED
    {
        check_dcache_finish_pointer_read();
        for (size_t i = 0; check_own_dcache()->clock && i < CHECK_MAX_LINES; i++) {
            struct check_line *line = &check_own_dcache()->lines[i];
            if (flushes)
                check_line_evict(line);
            else if (line->address && line->dirty)
                check_report_dropped(&line->write, line->address);
        }
        check_dcache_discard(check_own_dcache());
        check_polls_end(check_self.thread);
    }
}

void check_observe_control(struct aicpu_aicore_hooks *hooks)
{
    hooks->begins = begins;
    hooks->ends = ends;
    hooks->releases = releases;
    hooks->acquires = check_acquire;
    hooks->waits = synchronises;
    hooks->seen_of = seen_of;
    hooks->needs_wait = needs_wait;
}
