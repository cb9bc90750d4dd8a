/* scalar.c: an AI Core's scalar accesses to a GlobalTensor, and its cache cleans. */
#include <string.h>

#include "check/aicore/aicore.h"
#include "check/detect/access.h"
#include "check/detect/dcache.h"
#include "check/detect/sync.h"
#include "check/detect/write_back.h"
#include "check/report/cure.h"
#include "check/shadow/old_values.h"

/* Checks and makes an access that does not go through the cache. */
static void access_outside(const struct check_access *access, void *value)
{
    const bool is_write = check_kind_writes(access->kind);
    check_range(access);
    if (value)
        memcpy(is_write ? (void *)access->address : value,
               is_write ? value : (void *)access->address, access->size);
}

static void cached(void *address, void *value, size_t size, bool is_write, uintptr_t code)
{
    struct check_access access = { (uintptr_t)address, size,
                                   is_write ? CHECK_CACHED_WRITE : CHECK_CACHED_READ,
                                   .code = code };
    if (!check_in_arena(access.address)) {
        access_outside(&access, value);
        return;
    }
    CHECK_LOCKED
    {
        check_dcache_finish_pointer_read();
        char unused;
        if (check_dcache_access(&access, value ? value : &unused) && value) {
            access.kind = CHECK_POLL;
            check_acquire_word(check_self.thread->actor, access.address, size);
        }
    }
    if (value && is_write) {
        check_range(&access);
    } else if (value) {
        check_scalar(&access);
        check_dcache_rewind_read(value, access.address, size);
    }
}

static void uncached(void *address, void *value, size_t size, bool is_write, uintptr_t code)
{
    const struct check_access access = { (uintptr_t)address, size,
                                         is_write ? CHECK_FLAG_STORE : CHECK_POLL, code,
                                         .is_direct = true };
    CHECK_LOCKED
    check_dcache_finish_pointer_read();
    if (is_write) {
        check_release(access.address);
        check_old_values_save(access.address, size);
    }
    access_outside(&access, value);
    if (is_write || !check_in_arena(access.address))
        return;
    CHECK_LOCKED
    {
        check_cure_note_poll();
        check_dcache_poll(&access);
        check_acquire_word(check_self.thread->actor, access.address, size);
    }
}

static void cleans(const void *address, bool is_entire)
{
    const uintptr_t start = (uintptr_t)address & -(uintptr_t)CHECK_LINE;
    CHECK_LOCKED
    {
        check_dcache_finish_pointer_read();
        check_self.thread->pending_poll = 0;
        struct check_dcache *cache = check_own_dcache();
        struct check_line *line = check_dcache_find_line(cache, start);
        if (is_entire) {
            cache->has_cleaned_all = true;
            check_lines_clean(cache->lines, cache->sets * CHECK_WAYS);
        } else {
            cache->cleaned[start / CHECK_LINE % CHECK_MAX_CLEANED] = start;
            check_lines_clean(line, line->address == start);
        }
    }
}

static bool is_dirty(const void *address)
{
    const uintptr_t start = (uintptr_t)address & -(uintptr_t)CHECK_LINE;
    bool has_changes = false;
    CHECK_LOCKED
    {
        const struct check_line *line = check_dcache_find_line(check_own_dcache(), start);
        has_changes = line->address == start && line->dirty;
    }
    return has_changes;
}

static void follows_pointers(aicpu_pointer_hook *hook, const void *ub, size_t size)
{
    check_self.pointer_hook = hook;
    check_self.ub = (uintptr_t)ub;
    check_self.ub_size = size;
}

void check_observe_scalar_unit(struct aicpu_aicore_hooks *hooks)
{
    hooks->cached = cached;
    hooks->uncached = uncached;
    hooks->cleans = cleans;
    hooks->is_dirty = is_dirty;
    hooks->follows_pointers = follows_pointers;
}
