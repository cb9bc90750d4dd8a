#include "check/detect/undefined.h"

#include <stdio.h>
#include <string.h>

#include "check/base/lock.h"
#include "check/order/thread.h"
#include "check/report/finding.h"
#include "check/report/report.h"
#include "check/shadow/causes.h"
#include "check/shadow/cell_runs.h"
#include "core/memory/memory.h"

/* Whether any allocation has ever had an array of causes. check_undefined_stores() sets it, and the
 * functions that would otherwise take the lock read it. The program's own order is enough. */
static _Atomic bool has_stored_any;

uint8_t check_fresh_byte(void)
{
    return check_services->settings->fill ? check_services->settings->fill : AICPU_FRESH_BYTE;
}

/* The live result of aclrtMalloc that the address is in or after, or NULL. */
static struct check_allocation *device_allocation(uintptr_t address)
{
    struct check_allocation *found =
        check_in_arena(address) ? check_allocation_near(address) : NULL;
    return found && !found->freed.epoch && found->kind == CHECK_FROM_MALLOC &&
                   found->memory_kind == CHECK_ON_DEVICE && address >= found->start
               ? found
               : NULL;
}

static size_t size_inside(const struct check_allocation *allocation, uintptr_t address, size_t size)
{
    const uintptr_t end = allocation ? allocation->start + allocation->size : 0;
    return address >= end ? 0 : size < end - address ? size : end - address;
}

/* A cell of 0 has not been set up, because nothing has touched its page. */
static bool is_marked(uintptr_t at)
{
    const check_cell cell = check_cell_load(check_arena_cell(at));
    return !cell || cell >> at % CHECK_WORD & 1;
}

/* Code that is not instrumented may have written the byte. It then has another value, as a rule. */
static aicpu_cause stored_cause(const struct check_allocation *allocation, uintptr_t at)
{
    if (!allocation->stored || !is_marked(at))
        return 0;
    const struct check_stored_byte byte = allocation->stored[at - allocation->start];
    return byte.has_value && byte.value != *(const uint8_t *)at ? 0 : byte.cause;
}

/* For the same reason, all unwritten bytes of the word must still be as they were allocated. */
static bool is_fresh_word(const struct check_allocation *allocation, uintptr_t word)
{
    const bool is_blank =
        !check_services->settings->has_fill && word - allocation->start >= AICPU_FRESH_FILL;
    const uint8_t fresh = is_blank ? 0 : check_fresh_byte();
    for (size_t i = 0; i < size_inside(allocation, word, CHECK_WORD); i++)
        if (is_marked(word + i) && *(const uint8_t *)(word + i) != fresh &&
            !stored_cause(allocation, word + i))
            return false;
    return true;
}

bool check_undefined_may_hold(const void *address, size_t size)
{
    const uintptr_t start = (uintptr_t)address;
    if (!size || !check_in_arena(start) || !check_in_arena(start + size))
        return false;
    const check_cell *end = check_arena_cell(start + size - 1) + 1;
    for (const check_cell *cells = check_arena_cell(start); cells < end;) {
        const check_cell cell = check_cell_load(cells++);
        if (!cell || cell & CHECK_ALL_BYTES)
            return true;
        cells += check_cells_count_equal(cells, (size_t)(end - cells), cell);
    }
    return false;
}

static const struct check_origin *origin_of(struct aicpu_core_call call)
{
    const struct aicpu_site *task = call.code ? NULL : check_acting_thread()->actor->work.task;
    return check_access_record_of(&(struct check_access){ .code = call.code, .call = task }).origin;
}

static aicpu_cause cause_in(const struct check_allocation *allocation, enum aicpu_cause_kind kind,
                            struct aicpu_core_call call)
{
    struct check_cause cause = { origin_of(call), allocation->made_at, .kind = kind };
    CHECK_PRINT(cause.call, "%s", call.name);
    return check_cause_number(&cause);
}

static void load(aicpu_cause *causes, uintptr_t start, size_t size, struct aicpu_core_call call)
{
    const struct check_allocation *allocation = device_allocation(start);
    const size_t inside = size_inside(allocation, start, size);
    aicpu_cause unwritten = 0;
    bool is_fresh = false;
    for (uintptr_t at = start, judged = 0; at < start + inside; at++) {
        if (!is_marked(at) || (causes[at - start] = stored_cause(allocation, at)))
            continue;
        if (judged != at - at % CHECK_WORD)
            is_fresh = is_fresh_word(allocation, judged = at - at % CHECK_WORD);
        if (is_fresh && !unwritten)
            unwritten = cause_in(allocation, AICPU_UNWRITTEN_GLOBAL, call);
        causes[at - start] = is_fresh ? unwritten : 0;
    }
    /* A read that goes further than the padding has been reported as out of bounds. */
    if (!allocation || inside == size ||
        start + size > allocation->start + (allocation->size + 63) / 32 * 32)
        return;
    const aicpu_cause padding = cause_in(allocation, AICPU_PAST_ALLOCATION, call);
    for (size_t i = inside; i < size; i++)
        causes[i] = padding;
}

void check_undefined_loads(aicpu_cause *causes, const void *address, size_t size,
                           struct aicpu_core_call call)
{
    memset(causes, 0, size * sizeof *causes);
    if (!check_undefined_may_hold(address, size))
        return;
    CHECK_LOCKED
    load(causes, (uintptr_t)address, size, call);
}

static struct check_stored_byte *stored_bytes(struct check_allocation *allocation, uintptr_t at)
{
    if (!allocation->stored)
        allocation->stored = check_reserve(allocation->size * sizeof *allocation->stored);
    return &allocation->stored[at - allocation->start];
}

static aicpu_cause with_store(aicpu_cause number, bool has_spoilt, struct aicpu_core_call call)
{
    struct check_cause cause = *check_cause(number);
    cause.stored_at = origin_of(call);
    cause.has_spoilt = has_spoilt;
    const aicpu_cause stored = check_cause_number(&cause);
    return stored ? stored | (number & AICPU_CAUSE_CLAMPED) : 0;
}

static void store(uintptr_t start, const aicpu_cause *causes, const uint8_t *values, size_t size,
                  bool is_atomic, struct aicpu_core_call call)
{
    struct check_allocation *allocation = device_allocation(start);
    aicpu_cause given = 0;
    aicpu_cause stored = 0;
    bool has_spoilt = false;
    for (size_t i = 0, inside = size_inside(allocation, start, size); i < inside; i++) {
        const uintptr_t at = start + i;
        check_cell *cell = check_arena_cell(at);
        if (!causes[i] || !check_cell_load(cell))
            continue;
        struct check_stored_byte *byte = stored_bytes(allocation, at);
        if (is_atomic && is_marked(at) && byte->cause) {
            byte->has_value = false;
            continue;
        }
        const bool spoils = is_atomic && !is_marked(at);
        if (causes[i] != given || spoils != has_spoilt)
            stored = with_store(given = causes[i], has_spoilt = spoils, call);
        *byte = (struct check_stored_byte){ stored, values ? values[i] : 0, values != NULL };
        for (check_cell old; (old = check_cell_load(cell)) &&
                             !check_cell_swap(cell, old, old | 1U << at % CHECK_WORD);)
            continue;
    }
}

void check_undefined_stores(const void *address, const aicpu_cause *causes, const uint8_t *values,
                            size_t size, bool is_atomic, struct aicpu_core_call call)
{
    atomic_store_explicit(&has_stored_any, true, memory_order_relaxed);
    CHECK_LOCKED
    store((uintptr_t)address, causes, values, size, is_atomic, call);
}

static void report(enum aicpu_use_kind kind, aicpu_cause cause, const struct check_access *access,
                   uintptr_t at)
{
    const struct check_access_record record = check_access_record_of(access);
    check_report_undefined(&(struct aicpu_undefined_use){ kind, .cause = cause }, &record, at);
}

bool check_undefined_scalar(const struct check_access *access)
{
    if (!atomic_load_explicit(&has_stored_any, memory_order_relaxed))
        return false;
    aicpu_cause cause = 0;
    CHECK_LOCKED
    {
        const struct check_allocation *allocation = device_allocation(access->address);
        const bool is_inside =
            size_inside(allocation, access->address, access->size) == access->size;
        for (size_t i = 0; is_inside && i < access->size && (cause || !i); i++)
            cause = stored_cause(allocation, access->address + i);
        if (cause)
            report(AICPU_USE_AS_SCALAR, cause, access, access->address);
    }
    return cause != 0;
}

/* Copying unwritten memory to the host draws no report, and neither does what only native tasks
 * have computed from it. */
static bool has_met_kernel(aicpu_cause number)
{
    const struct check_cause *cause = check_cause(number);
    return !cause->origin->call || !cause->stored_at->call;
}

static void report_copy(const struct check_allocation *source, const struct check_access *read)
{
    aicpu_cause reported = 0;
    const uintptr_t end = read->address + size_inside(source, read->address, read->size);
    for (uintptr_t at = read->address; at < end; at++) {
        const aicpu_cause cause = stored_cause(source, at);
        if (cause && cause != reported && has_met_kernel(cause))
            report(AICPU_USE_BY_HOST, reported = cause, read, at);
    }
}

void check_undefined_copy(const struct check_access *read, uintptr_t to)
{
    if (!atomic_load_explicit(&has_stored_any, memory_order_relaxed))
        return;
    CHECK_LOCKED
    {
        struct check_allocation *source = device_allocation(read->address);
        struct check_allocation *target = device_allocation(to);
        const bool has_causes = source && source->stored;
        const size_t size = size_inside(target, to, size_inside(source, read->address, read->size));
        if (size && has_causes)
            memmove(stored_bytes(target, to), stored_bytes(source, read->address),
                    size * sizeof *target->stored);
        else if (size && target->stored)
            memset(stored_bytes(target, to), 0, size * sizeof *target->stored);
        else if (has_causes && !target && read->call)
            report_copy(source, read);
    }
}
