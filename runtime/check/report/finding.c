#include "check/report/finding.h"

#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/shadow/tensors.h"

static void free_nothing(void *key)
{
    (void)key;
}

/* Returns true only the first time that it is given this hash in a round of the log. */
static bool is_first(uint64_t hash)
{
    static void *seen;
    static uint32_t round;
    if (round != *check_services->log_round) {
        round = *check_services->log_round;
        tdestroy(seen, free_nothing);
        seen = NULL;
    }
    const void *key = (const void *)(uintptr_t)hash;
    return !tfind(key, &seen, check_compare_addresses) &&
           tsearch(key, &seen, check_compare_addresses);
}

static uint64_t hash_text(const char *text)
{
    uint64_t hash = 1;
    for (; *text; text++)
        hash = (hash ^ hash >> 29 ^ (unsigned char)*text) * CHECK_MIX;
    return hash;
}

static uint64_t hash_record(const struct check_access_record *record)
{
    if (!record)
        return 0;
    /* Two of these are added. If the task's bits were not mixed in first, a change in one of them
     * could cancel out, and a kernel would lose a report that another kernel has had. */
    const uint64_t hash =
        ((uintptr_t)record->origin * CHECK_MIX ^ (uintptr_t)record->epoch->work.task) * CHECK_MIX;
    return (hash ^ hash >> 29) * CHECK_MIX;
}

bool check_is_new_pair(const char *kind, const struct check_access_record *one,
                       const struct check_access_record *other)
{
    return is_first((uintptr_t)kind + hash_record(one) + hash_record(other));
}

bool check_is_new_bug(const char *kind, const char *one, const char *other)
{
    return is_first(3 * hash_text(kind) + hash_text(one) + hash_text(other));
}

/* One line of a host's helper function may submit all work, so its callers count too. */
static uint64_t hash_anchor(const struct check_side *side)
{
    const struct aicpu_site *task = side->record->epoch->work.task;
    const struct aicpu_site *site = task ? task : side->record->origin->call;
    return hash_text(check_side_anchor(side)) +
           (site && site->host_line ? hash_text(site->host_line->callers) : 0);
}

bool check_is_new_race(const struct check_side sides[2])
{
    return is_first(3 * hash_text("race") + hash_anchor(&sides[0]) + hash_anchor(&sides[1]));
}

bool check_is_new_kernel(uintptr_t kernel)
{
    return is_first(kernel * CHECK_MIX);
}

void check_finding_set_tensor(struct check_finding *finding, const struct aicpu_tensor_run *tensor)
{
    const char *quote = *tensor->name ? "\"" : "";
    CHECK_PRINT(finding->tensor.title, "%s %" PRIu32 "%s%s%.200s%s",
                tensor->is_output ? "output" : "input", tensor->index, *quote ? " " : "", quote,
                tensor->name, quote);
    finding->tensor.size = tensor->size;
    finding->tensor.offset = (intptr_t)(finding->address - (uintptr_t)tensor->data);
    /* That would be the copy which the runtime or the checker has made of the tensor. */
    if (finding->allocation && finding->allocation->kind == CHECK_ARGUMENTS)
        finding->allocation = NULL;
}

/* The finding is static, because it is too large for a small thread stack. */
struct check_finding *check_finding_begin(const char *kind, uintptr_t address)
{
    static struct check_finding finding;
    finding = (struct check_finding){ .kind = kind,
                                      .allocation = check_allocation_near(address),
                                      .address = address };
    const struct aicpu_tensor_run *tensor = check_tensor_holding(address, 1);
    if (tensor)
        check_finding_set_tensor(&finding, tensor);
    return &finding;
}

static const char *verb_of(const struct check_access_record *record)
{
    const char *call = record->origin->call ? record->origin->call->name : "";
    if (strstr(call, "Unregister"))
        return "gives up";
    if (record->kind == CHECK_FREE || strstr(call, "Free"))
        return "frees";
    return check_kind_writes(record->kind) || record->kind == CHECK_WHOLE_LINE ? "writes" : "reads";
}

void check_finding_add(struct check_finding *finding, const struct check_access_record *record)
{
    struct check_side *side = &finding->sides[finding->side_count++];
    const struct check_work *work = &record->epoch->work;
    const struct aicpu_site *call = record->origin->call;
    side->record = record;
    side->verb = verb_of(record);
    side->submitted_at = work->task ? check_services->site_place(work->task) : NULL;
    if (call)
        CHECK_PRINT(side->place, "%s", check_services->site_place(call));
    else
        check_services->symbolize(side->place, record->origin->frames, record->origin->frame_count);

    const uint32_t part = (uint32_t)record->epoch->key;
    const struct aicpu_site *kernel = work->host_call   ? work->host_call
                                      : work->is_kernel ? work->task
                                                        : NULL;
    if (work->loop)
        CHECK_PRINT(side->who, "range [%" PRId64 ", %" PRId64 ") of %s%.400s", work->range_begin,
                    work->range_end, kernel ? "kernel " : "a ParallelFor",
                    kernel ? kernel->name : "");
    else if (work->host_call)
        CHECK_PRINT(side->who, "kernel %.400s", kernel->name);
    else if (work->task && work->aicore_kind)
        CHECK_PRINT(side->who, "%s %" PRIu32 " of kernel %.400s", work->aicore_kind,
                    work->aicore_index, work->task->name);
    else if (work->task && part)
        CHECK_PRINT(side->who, "block %" PRIu32 " of kernel %.400s", part - 1, work->task->name);
    else if (work->task && work->is_kernel)
        CHECK_PRINT(side->who, "kernel %.400s", work->task->name);
    else if (call)
        CHECK_PRINT(side->who, "%.400s", call->name);
    else if (work->task)
        CHECK_PRINT(side->who, "a host callback");
    else if (work->thread)
        CHECK_PRINT(side->who, "host thread %" PRIu32, work->thread);
    else
        CHECK_PRINT(side->who, "the host");
}

/* Adds what a site with a host's line knows besides that line. */
static void print_path(FILE *out, const struct aicpu_site *site)
{
    if (!site || !site->host_line)
        return;
    if (*site->host_line->callers)
        fprintf(out, "\n    called from %s", site->host_line->callers);
    if (site->thunk && *site->file)
        fprintf(out, "\n    the launch itself is at %s:%" PRIu32, site->file, site->line);
}

static void print_side(FILE *out, const struct check_side *side)
{
    const struct check_work *work = &side->record->epoch->work;
    fprintf(out, "\n  %s %s", side->who, side->verb);
    if (side->record->size)
        fprintf(out, " %" PRIu32 " byte%s", side->record->size, side->record->size == 1 ? "" : "s");
    fprintf(out, " at %s", side->place);
    if (work->host_call)
        fprintf(out, "\n    called at %s", check_services->site_place(work->host_call));
    else if (work->task && side->record->origin->call == work->task)
        fprintf(out, ", on stream %d", work->stream);
    else if (work->task)
        fprintf(out, "\n    %s at %s on stream %d", work->is_kernel ? "launched" : "queued",
                side->submitted_at, work->stream);
    else if (work->thread && side->record->origin->call)
        fprintf(out, ", on host thread %" PRIu32, work->thread);
    print_path(out, work->task ? work->task : side->record->origin->call);
}

static void print_allocation(FILE *out, const struct check_finding *finding)
{
    const struct check_allocation *allocation = finding->allocation;
    static const char *const nouns[] = {
        [CHECK_FROM_MALLOC] = "pinned host memory, allocated",
        [CHECK_ARGUMENTS] = "arguments, copied by the launch",
        [CHECK_REGISTRATION] = "host memory, registered",
    };
    const bool is_device =
        allocation->kind == CHECK_FROM_MALLOC && allocation->memory_kind == CHECK_ON_DEVICE;
    fprintf(out, "\n  %sat offset %" PRIdPTR " of %zu bytes of %s at %s",
            finding->is_of_line ? "in the cache line " : "",
            (intptr_t)(finding->address - allocation->start), allocation->size,
            is_device ? "device memory, allocated" : nouns[allocation->kind],
            check_services->site_place(allocation->made_at));
    if (allocation->kind != CHECK_ARGUMENTS)
        print_path(out, allocation->made_at);
}

void check_finding_emit(const struct check_finding *finding)
{
    char *text = NULL;
    FILE *out = open_memstream(&text, &(size_t){ 0 });
    if (out) {
        fputs(finding->message, out);
        for (size_t i = 0; i < finding->side_count; i++)
            print_side(out, &finding->sides[i]);
        if (*finding->tensor.title)
            fprintf(out, "\n  at offset %" PRIdPTR " of the %zu bytes of %s",
                    finding->tensor.offset, finding->tensor.size, finding->tensor.title);
        if (finding->buffer)
            fprintf(out, "\n  at offset %" PRIu32 " of %s", finding->buffer_offset,
                    finding->buffer);
        if (finding->allocation)
            print_allocation(out, finding);
        fprintf(out, "\n  cure: %s", finding->cure);
        fclose(out);
    }
    const char *shown = text ? text : finding->message;
    if (finding->is_warning) {
        check_services->log_warning(finding->kind, "%s", shown);
    } else {
        check_services->log_error(finding->kind, "%s", shown);
        check_services->set_failure_exit();
    }
    check_report_file_add(finding, shown);
    free(text);
}
