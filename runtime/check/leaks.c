/* leaks.c: what is still there at the exit, counted for each place that made it. */
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/finding.h"
#include "check/follow.h"
#include "check/poll.h"
#include "check/report.h"
#include "core/state/handle.h"
#include "core/stream/stream.h"

/* Both kinds of entry start with their key. */
struct birth {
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

static void *births;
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
    const struct aicpu_site *site = check_core->site_of_call();
    CHECK_LOCKED
    *(struct birth *)entry_for(&births, object, sizeof(struct birth)) =
        (struct birth){ object, site, noun };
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
    const struct birth *birth = *(struct birth *const *)node;
    if ((visit != postorder && visit != leaf) || !aicpu_handle_of(birth->object))
        return;
    const struct aicpu_stream *stream = (const struct aicpu_stream *)birth->object;
    if (strcmp(birth->noun, "event") == 0)
        add_leak(birth->site, birth->noun, "aclrtDestroyEvent", 0);
    else if (!stream->traits.is_default && !stream->traits.is_hidden)
        add_leak(birth->site, birth->noun, "aclrtDestroyStream", 0);
}

static void report_leak(const void *node, VISIT visit, int depth)
{
    (void)depth;
    const struct leak *leak = *(struct leak *const *)node;
    if (visit != postorder && visit != leaf)
        return;
    struct check_finding finding = { .kind = "leak",
                                     .is_warning = true,
                                     .place = check_core->site_place(leak->site) };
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
        twalk(births, count_object);
        list_for_each(link, &check_blocks) {
            const struct check_block *block = container_of(link, struct check_block, link);
            if (block->kind == CHECK_ALLOCATION)
                add_leak(block->made_at, "allocation",
                         block->place == CHECK_ON_DEVICE ? "aclrtFree" : "aclrtFreeHost",
                         block->size);
        }
        twalk(leaks, report_leak);
    }
}

void check_follow_leaks(struct aicpu_observer *observer)
{
    observer->handle_made = handle_made;
    observer->process_ends = process_ends;
}
