/* leaks.c: at the exit, warns of the allocations, streams and events that still exist. There is one
 * warning for each place in the source that created some. */
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/detect/poll.h"
#include "check/observe/observe.h"
#include "check/report/finding.h"
#include "check/report/report.h"
#include "core/state/handle.h"
#include "core/stream/stream.h"

/* This struct and the next start with their key, so that compare_keys() serves both. */
struct creation {
    const struct aicpu_object *object;
    const struct aicpu_site *site;
    const char *noun;
};

struct leak {
    const struct aicpu_site *site;
    const char *noun;
    const char *cure;
    size_t count;
    size_t bytes;
};

static void *creations;
static void *leaks;

static int compare_keys(const void *left, const void *right)
{
    const uintptr_t a = *(const uintptr_t *)left;
    const uintptr_t b = *(const uintptr_t *)right;
    return (a > b) - (a < b);
}

static void *entry_for(void **tree, const void *key, size_t size)
{
    void *const *known = tfind(&key, tree, compare_keys);
    if (known)
        return *known;
    void *entry = memcpy(check_allocate(size), &key, sizeof key);
    tsearch(entry, tree, compare_keys);
    return entry;
}

static void handle_made(const struct aicpu_table *table, const struct aicpu_object *object)
{
    const char *noun = table->kind->noun;
    if (strcmp(noun, "stream") != 0 && strcmp(noun, "event") != 0)
        return;
    const struct aicpu_site *site = check_services->site_of_call();
    CHECK_LOCKED
    *(struct creation *)entry_for(&creations, object, sizeof(struct creation)) =
        (struct creation){ object, site, noun };
}

static void add_leak(const struct aicpu_site *site, const char *noun, const char *cure,
                     size_t bytes)
{
    struct leak *leak = entry_for(&leaks, site, sizeof *leak);
    *leak = (struct leak){ site, noun, cure, leak->count + 1, leak->bytes + bytes };
}

static void count_object(const void *node, VISIT visit, int depth)
{
    (void)depth;
    const struct creation *creation = *(struct creation *const *)node;
    if ((visit != postorder && visit != leaf) || !aicpu_handle_of(creation->object))
        return;
    const struct aicpu_stream *stream = (const struct aicpu_stream *)creation->object;
    if (strcmp(creation->noun, "event") == 0)
        add_leak(creation->site, creation->noun, "aclrtDestroyEvent", 0);
    else if (!stream->traits.is_default && !stream->traits.is_hidden)
        add_leak(creation->site, creation->noun, "aclrtDestroyStream", 0);
}

static void report_leak(const void *node, VISIT visit, int depth)
{
    (void)depth;
    const struct leak *leak = *(struct leak *const *)node;
    if (visit != postorder && visit != leaf)
        return;
    struct check_finding finding = { .kind = "leak",
                                     .is_warning = true,
                                     .place = check_services->site_place(leak->site) };
    char bytes[64] = "";
    if (leak->bytes)
        CHECK_PRINT(bytes, " of %zu bytes%s", leak->bytes, leak->count > 1 ? " in all" : "");
    CHECK_PRINT(finding.message, "%zu %s%s%s, made at %s, outlived the program", leak->count,
                leak->noun, leak->count > 1 ? "s" : "", bytes, finding.place);
    CHECK_PRINT(finding.cure, "call %s", leak->cure);
    check_finding_emit(&finding);
}

static void process_ends(void)
{
    CHECK_LOCKED
    {
        for (struct check_thread *thread = check_threads; thread; thread = thread->next)
            check_polls_end(thread);
        check_report_held();
        twalk(creations, count_object);
        list_for_each(link, &check_allocations) {
            const struct check_allocation *allocation =
                container_of(link, struct check_allocation, link);
            if (allocation->kind == CHECK_FROM_MALLOC)
                add_leak(allocation->made_at, "allocation",
                         allocation->memory_kind == CHECK_ON_DEVICE ? "aclrtFree" : "aclrtFreeHost",
                         allocation->size);
        }
        twalk(leaks, report_leak);
    }
}

void check_observe_leaks(struct aicpu_observer *observer)
{
    observer->handle_made = handle_made;
    observer->process_ends = process_ends;
}
