#include "check/detect/access.h"

#include <stdlib.h>
#include <string.h>

#include "check/detect/dcache.h"
#include "check/detect/gc.h"
#include "check/detect/host_memory.h"
#include "check/detect/race.h"
#include "check/detect/ranges.h"
#include "check/detect/sync.h"
#include "check/detect/tensor_bounds.h"
#include "check/detect/undefined.h"
#include "check/report/cure.h"
#include "check/report/report.h"
#include "check/shadow/allocation.h"
#include "core/memory/memory.h"

/* For fewer bytes than this, swapping the cells costs less than locking them. */
#define MIN_RUN 32

#define BURSTS_AHEAD 8

static uintptr_t origin_key(const struct check_access *access)
{
    return access->call ? (uintptr_t)access->call : access->code;
}

/* Which of these bytes the access makes written. What a DMA adds to stays as undefined as it was.
 */
static unsigned defined_by(const struct check_access *access, unsigned bytes)
{
    const bool accumulates = access->kind == CHECK_UPDATE && access->is_direct;
    return check_kind_writes(access->kind) && !accumulates ? bytes : 0;
}

static void report_invalid(const struct check_access *access,
                           const struct check_access_record *record, uintptr_t at)
{
    const struct check_allocation *allocation = check_allocation_near(at);
    if (allocation && allocation->freed.epoch && at - allocation->start < allocation->size)
        check_report_freed(allocation, record, access->address);
    else
        check_report_invalid(record, access->address, false);
}

/* Reports what is wrong with the access, and returns the word's next history. Clears `may_cache` if
 * the same transition must be checked again the next time. */
static uint32_t next_history(const struct check_access *access,
                             const struct check_access_record *record, uint32_t number,
                             uintptr_t at, bool *may_cache)
{
    const struct check_history *history = check_history(number);
    if (!access->call &&
        history->memory_kind == (check_self.is_kernel ? CHECK_PINNED : CHECK_ON_DEVICE)) {
        check_report_unreachable(record, at, "pinned host memory that is not mapped");
        return number;
    }
    if (check_report_races(history, record, at))
        *may_cache = false;
    check_self.thread->actor->has_unfenced_writes |= record->kind == CHECK_WRITE;
    return check_history_after(number, check_self.thread->actor, *record);
}

/* The slow path, for one word. Returns false if the access is invalid, so that its remaining words
 * need no check. Needs the lock. */
static bool make_transition(const struct check_access *access, uintptr_t at, unsigned bytes)
{
    check_collect_garbage();
    struct check_thread *thread = check_acting_thread();
    check_acquire_pending_poll(thread);
    struct check_allocation *allocation = check_in_arena(at) ? check_allocation_near(at) : NULL;
    if (allocation && !allocation->freed.epoch && at - allocation->start < allocation->size)
        check_allocation_fill(allocation, at);

    struct check_access_record record = check_access_record_of(access);
    check_cell *cell = check_cell_at(at);
    for (check_cell old = check_cell_load(cell);; old = check_cell_load(cell)) {
        const uint32_t number = old >> CHECK_NUMBER_SHIFT;
        record.bytes = (uint16_t)(bytes & check_history(number)->bytes);
        const bool is_invalid = record.bytes != bytes && check_in_arena(at);
        if (is_invalid)
            report_invalid(access, &record, at);
        if (!record.bytes)
            return !is_invalid;
        bool may_cache = !is_invalid;
        const uint32_t after = next_history(access, &record, number, at, &may_cache);
        const uint64_t key = check_transition_key(thread, origin_key(access), access->kind, bytes);
        if (may_cache)
            *check_transition_entry(thread, key, number) =
                (struct check_transition){ key, number, after };
        const unsigned written = defined_by(access, bytes);
        if (check_cell_swap(cell, old,
                            after << CHECK_NUMBER_SHIFT | (old & CHECK_ALL_BYTES & ~written)))
            return !is_invalid;
    }
}

/* Returns whether the access touches tracked memory. If not, this is its only check. */
static bool is_tracked(const struct check_access *access)
{
    const uintptr_t address = access->address;
    if (!access->size || check_in_arena(address))
        return access->size != 0;
    if (check_tracks_host_memory && (check_cell_load(check_cell_at(address)) ||
                                     check_cell_load(check_cell_at(address + access->size - 1))))
        return true;
    if (check_self.is_kernel && !access->call)
        check_host_memory_access(access);
    return check_self.range && check_range_shares(access);
}

/* Applies a cached transition to the words from `at` on that hold `old`, and returns their size. */
static size_t try_cached_run(const struct check_access *access, uintptr_t at, uintptr_t end,
                             check_cell old)
{
    struct check_thread *thread = check_self.thread;
    const check_cell next = check_cached_transition(
        thread, check_transition_key(thread, origin_key(access), access->kind, CHECK_ALL_BYTES),
        old, defined_by(access, CHECK_ALL_BYTES));
    if (!next)
        return 0;
    check_cell *cells = check_arena_cell(at);
    const size_t count = (end - at) / CHECK_WORD;
    return CHECK_WORD * (next == old ? check_cells_count_equal(cells, count, old)
                                     : check_cells_replace(cells, count, old, next));
}

/* Returns how many bytes from `at` on it has handled, which is 0 if the transition is not cached.
 * Adds the word's unwritten bits to `seen`. */
static size_t try_cached_transition(const struct check_access *access, uintptr_t at, uintptr_t end,
                                    check_cell *seen)
{
    struct check_thread *thread = check_self.thread;
    check_cell *cell = check_cell_at(at);
    const check_cell old = check_cell_load(cell);
    if (!old || !thread || !thread->actor)
        return 0;
    const unsigned bytes = check_bytes_from(at, end);
    const bool is_pair = at % 8 == 0 && end - at >= 8 && check_cell_load(cell + 1) == old;
    *seen |= old & bytes;
    if (is_pair && end - at >= MIN_RUN && check_in_arena(at))
        return try_cached_run(access, at, end, old);
    if (!check_try_cached_transition(
            thread, check_transition_key(thread, origin_key(access), access->kind, bytes), cell,
            old, defined_by(access, bytes), is_pair))
        return 0;
    return is_pair ? 8 : check_next_word(at) - at;
}

/* Tells the AI Core library of an access that its kernel makes through a pointer. */
static void show_to_core(const struct check_access *access)
{
    if (check_self.pointer_hook && access->size)
        check_self.pointer_hook((const void *)access->address, access->size,
                                check_kind_writes(access->kind), access->code);
}

bool check_range(const struct check_access *access)
{
    if (access->address - check_self.ub < check_self.ub_size) {
        show_to_core(access);
        return false;
    }
    struct check_access clipped;
    if (check_self.operator_run) {
        clipped = *access;
        clipped.size = check_tensor_bounds(access);
        access = &clipped;
    }
    if (!is_tracked(access))
        return false;
    if (access->kind == CHECK_FLAG_LOAD)
        check_cure_note_poll();
    struct check_access cached;
    if (check_self.is_aicore && !access->is_direct && !(CHECK_CACHED_KINDS >> access->kind & 1) &&
        access->kind != CHECK_UPDATE && check_in_arena(access->address)) {
        if (access->kind == CHECK_READ || access->kind == CHECK_WRITE)
            show_to_core(access);
        cached = *access;
        cached.kind = check_dcache_pointer(access);
        access = &cached;
    }
    check_cell unwritten = 0;
    const uintptr_t end =
        access->size < CHECK_ARENA_SIZE ? access->address + access->size : UINTPTR_MAX - CHECK_WORD;
    bool goes_on = true;
    for (uintptr_t at = access->address; at < end && goes_on;) {
        const size_t done = try_cached_transition(access, at, end, &unwritten);
        if (!done && (check_in_arena(at) || check_cell_load(check_cell_at(at)))) {
            goes_on = false;
            CHECK_LOCKED
            goes_on = make_transition(access, at, check_bytes_from(at, end));
            unwritten |= check_cell_load(check_cell_at(at)) & check_bytes_from(at, end);
        }
        at = done ? at + done : check_next_word(at);
    }
    return unwritten != 0;
}

size_t check_cached_bursts(const struct check_access *access, const struct aicpu_bursts *bursts,
                           size_t first)
{
    const uintptr_t last = aicpu_burst_address(bursts, bursts->count - 1);
    if ((bursts->address | bursts->size | (uintptr_t)bursts->stride) % CHECK_WORD ||
        !check_in_arena(bursts->address) || !check_in_arena(last))
        return first;
    /* Cells that are far apart miss the CPU's caches, and a lock lets no two misses overlap. */
    for (size_t i = first; i < bursts->count && i < first + BURSTS_AHEAD; i++)
        check_cells_prefetch(aicpu_burst_address(bursts, i), bursts->size);
    for (size_t i = first; i < bursts->count; i++) {
        if (i + BURSTS_AHEAD < bursts->count)
            check_cells_prefetch(aicpu_burst_address(bursts, i + BURSTS_AHEAD), bursts->size);
        const uintptr_t start = aicpu_burst_address(bursts, i), end = start + bursts->size;
        for (uintptr_t at = start, done; at < end; at += done)
            if (!(done = try_cached_run(access, at, end, check_cell_load(check_arena_cell(at)))))
                return i;
    }
    return bursts->count;
}

static bool is_unwritten(uintptr_t address)
{
    return check_cell_load(check_cell_at(address)) >> address % CHECK_WORD & 1;
}

/* Code that is not instrumented may have written the bytes without the checker seeing it. So they
 * count as unwritten only if they also still have the value that the allocator filled them with. */
static bool looks_fresh(const struct check_access *access, uint8_t fresh)
{
    for (uintptr_t at = access->address; at < access->address + access->size; at++)
        if (!is_unwritten(at) || *(const uint8_t *)at != fresh)
            return false;
    return true;
}

void check_scalar(const struct check_access *access)
{
    struct check_access load = *access;
    load.kind = CHECK_FLAG_LOAD;
    /* The write of an update marks the bytes as written, so its read has to be checked first. */
    if (access->kind == CHECK_UPDATE && check_in_arena(access->address) &&
        (is_unwritten(access->address) || !check_cell_load(check_cell_at(access->address))))
        check_scalar(&load);
    if (!check_range(access) || !check_self.is_kernel || !check_in_arena(access->address) ||
        check_undefined_scalar(access))
        return;
    const bool is_blank = !check_services->settings->has_fill && looks_fresh(access, 0);
    if (!is_blank && !looks_fresh(access, check_fresh_byte()))
        return;
    CHECK_LOCKED
    {
        const struct check_allocation *allocation = check_allocation_near(access->address);
        const struct check_access_record record = check_access_record_of(access);
        if (is_unwritten(access->address) && allocation->memory_kind != CHECK_PINNED &&
            (!is_blank || access->address - allocation->start >= AICPU_FRESH_FILL))
            check_report_unwritten(&record, access->address);
    }
}

size_t check_string(const char *string, size_t limit, uintptr_t code)
{
    const size_t length = strnlen(string, limit);
    const struct check_access access = { (uintptr_t)string, length + (length < limit), CHECK_READ,
                                         .code = code };
    if (!check_range(&access))
        return length;
    /* A single byte of real text may equal the allocator's fill by chance, but valid UTF-8 never
     * has four such bytes in a row. */
    struct check_access word = { access.address, CHECK_WORD, CHECK_READ, .code = code };
    for (; word.address + CHECK_WORD <= access.address + length; word.address++) {
        if (looks_fresh(&word, check_fresh_byte())) {
            check_scalar(&word);
            break;
        }
    }
    return length;
}

/* Returns an array with a bit for each byte that is unwritten. set_unwritten() frees it. */
static uint8_t *list_unwritten(uintptr_t from, size_t size)
{
    check_services->cancel_disable();
    uint8_t *bits = check_allocate(size / 8 + 1);
    check_services->cancel_enable();
    for (size_t i = 0; i < size; i++)
        bits[i / 8] |= (uint8_t)(is_unwritten(from + i) << i % 8);
    return bits;
}

static void set_unwritten(uintptr_t to, size_t size, uint8_t *bits)
{
    for (uintptr_t at = to; at < to + size; at = check_next_word(at)) {
        unsigned unwritten = 0;
        for (size_t i = at - to; i < size && to + i < check_next_word(at); i++)
            unwritten |= (bits[i / 8] >> i % 8 & 1U) << (to + i) % CHECK_WORD;
        check_cell *cell = check_cell_at(at);
        for (check_cell old; unwritten && (old = check_cell_load(cell)) &&
                             !check_cell_swap(cell, old, old | unwritten);)
            continue;
    }
    check_services->cancel_disable();
    free(bits);
    check_services->cancel_enable();
}

void check_carry(uintptr_t to, uintptr_t from, size_t size)
{
    bool has_any = false;
    for (uintptr_t at = from; at < from + size && !has_any; at = check_next_word(at))
        has_any = check_cell_load(check_cell_at(at)) & check_bytes_from(at, from + size);
    if (!has_any)
        return;
    check_undefined_copy(&(struct check_access){ from, size, .kind = CHECK_READ }, to);
    set_unwritten(to, size, list_unwritten(from, size));
}

void check_copy(const struct check_access *read, const struct check_access *write)
{
    const bool has_unwritten = check_range(read);
    if (has_unwritten)
        check_undefined_copy(read, write->address);
    const bool carries =
        has_unwritten && check_in_arena(write->address) && read->size < (size_t)1 << 36;
    uint8_t *bits = carries ? list_unwritten(read->address, read->size) : NULL;
    check_range(write);
    if (bits)
        set_unwritten(write->address, write->size, bits);
}

/* Some unwritten elements may be padding, so only an operand with no written byte is reported. */
static void check_operand(const struct check_access *access)
{
    struct check_access load = *access;
    load.kind = CHECK_FLAG_LOAD;
    if (!check_range(&load) || !check_in_arena(load.address))
        return;
    load.size = load.size < AICPU_FRESH_FILL ? load.size : AICPU_FRESH_FILL;
    if (!looks_fresh(&load, check_fresh_byte()))
        return;
    CHECK_LOCKED
    {
        const struct check_access_record record = check_access_record_of(access);
        check_report_unwritten(&record, access->address);
    }
}

void check_reduction(const struct check_access *read, const struct check_access *update)
{
    check_range(read);
    check_operand(read);
    check_operand(update);
    check_range(update);
}
