#include "check/finding.h"

#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_first(uint64_t hash)
{
    static void *seen;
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

static uint64_t hash_use(const struct check_use *use)
{
    if (!use)
        return 0;
    const uint64_t hash = (uintptr_t)use->origin * CHECK_MIX ^ (uintptr_t)use->moment->work.task;
    return (hash ^ hash >> 29) * CHECK_MIX;
}

bool check_is_news(const char *kind, const struct check_use *one, const struct check_use *other)
{
    return is_first((uintptr_t)kind + hash_use(one) + hash_use(other));
}

bool check_is_new_bug(const char *kind, const char *one, const char *other)
{
    return is_first(3 * hash_text(kind) + hash_text(one) + hash_text(other));
}

/* Too large for the stack of every host thread. */
struct check_finding *check_finding_begin(const char *kind, uintptr_t address)
{
    static struct check_finding finding;
    finding = (struct check_finding){ .kind = kind,
                                      .block = check_block_near(address),
                                      .address = address };
    return &finding;
}

static const char *verb_of(const struct check_use *use)
{
    const char *call = use->origin->call ? use->origin->call->name : "";
    if (strstr(call, "Free"))
        return "frees";
    if (strstr(call, "Unregister"))
        return "gives up";
    return check_kind_writes(use->kind) || use->kind == CHECK_WHOLE_LINE ? "writes" : "reads";
}

void check_finding_add(struct check_finding *finding, const struct check_use *use)
{
    struct check_side *side = &finding->sides[finding->side_count++];
    const struct check_work *work = &use->moment->work;
    const struct aicpu_site *call = use->origin->call;
    side->use = use;
    side->verb = verb_of(use);
    side->submitted_at = work->task ? check_core->site_place(work->task) : NULL;
    if (call)
        CHECK_PRINT(side->place, "%s", check_core->site_place(call));
    else
        check_core->symbolize(side->place, use->origin->frames, use->origin->frame_count);

    const uint32_t part = (uint32_t)use->moment->key;
    if (work->task && work->core)
        CHECK_PRINT(side->who, "%s %" PRIu32 " of kernel %.400s", work->core, work->core_index,
                    work->task->name);
    else if (work->task && part)
        CHECK_PRINT(side->who, "block %" PRIu32 " of kernel %.400s", part - 1, work->task->name);
    else if (work->task && work->is_kernel)
        CHECK_PRINT(side->who, "kernel %.400s", work->task->name);
    else if (call)
        CHECK_PRINT(side->who, "%s", call->name);
    else if (work->task)
        CHECK_PRINT(side->who, "a host callback");
    else if (work->thread)
        CHECK_PRINT(side->who, "host thread %" PRIu32, work->thread);
    else
        CHECK_PRINT(side->who, "the host");
}

static void print_side(FILE *out, const struct check_side *side)
{
    const struct check_work *work = &side->use->moment->work;
    fprintf(out, "\n  %s %s", side->who, side->verb);
    if (side->use->size)
        fprintf(out, " %" PRIu32 " byte%s", side->use->size, side->use->size == 1 ? "" : "s");
    fprintf(out, " at %s", side->place);
    if (work->task && side->use->origin->call == work->task)
        fprintf(out, ", on stream %d", work->stream);
    else if (work->task)
        fprintf(out, "\n    %s at %s on stream %d", work->is_kernel ? "launched" : "queued",
                side->submitted_at, work->stream);
    else if (work->thread && side->use->origin->call)
        fprintf(out, ", on host thread %" PRIu32, work->thread);
}

static void print_block(FILE *out, const struct check_finding *finding)
{
    const struct check_block *block = finding->block;
    static const char *const nouns[] = {
        [CHECK_ALLOCATION] = "pinned host memory, allocated",
        [CHECK_ARGUMENTS] = "arguments, copied by the launch",
        [CHECK_REGISTRATION] = "host memory, registered",
    };
    const bool is_device = block->kind == CHECK_ALLOCATION && block->place == CHECK_ON_DEVICE;
    fprintf(out, "\n  %sat offset %" PRIdPTR " of %zu bytes of %s at %s",
            finding->is_of_line ? "in the cache line " : "",
            (intptr_t)(finding->address - block->start), block->size,
            is_device ? "device memory, allocated" : nouns[block->kind],
            check_core->site_place(block->made_at));
}

void check_finding_emit(const struct check_finding *finding)
{
    char *text = NULL;
    FILE *out = open_memstream(&text, &(size_t){ 0 });
    if (out) {
        fputs(finding->message, out);
        for (size_t i = 0; i < finding->side_count; i++)
            print_side(out, &finding->sides[i]);
        if (finding->block)
            print_block(out, finding);
        fprintf(out, "\n  cure: %s", finding->cure);
        fclose(out);
    }
    const char *shown = text ? text : finding->message;
    if (finding->is_warning) {
        check_core->log_warning(finding->kind, "%s", shown);
    } else {
        check_core->log_error(finding->kind, "%s", shown);
        check_core->set_failure_exit();
    }
    check_file_add(finding, shown);
    free(text);
}
