#include "core/state/call_site.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/intern.h"
#include "core/base/log.h"
#include "core/base/symbolize.h"
#include "core/base/thread.h"
#include "core/state/error.h"

#define CACHE_SIZE 509

_Atomic(aicpu_line_finder *) aicpu_site_line_finder;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *sites;
static _Atomic(const struct aicpu_site *) cache[CACHE_SIZE];

static int compare_sites(const void *left, const void *right)
{
    const struct aicpu_site *a = left;
    const struct aicpu_site *b = right;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    if (a->thunk != b->thunk)
        return (uintptr_t)a->thunk < (uintptr_t)b->thunk ? -1 : 1;
    if (a->engine != b->engine)
        return a->engine ? 1 : -1;
    if (a->caller != b->caller)
        return (uintptr_t)a->caller < (uintptr_t)b->caller ? -1 : 1;
    if (a->function != b->function)
        return (uintptr_t)a->function < (uintptr_t)b->function ? -1 : 1;
    if (a->host_line != b->host_line)
        return (uintptr_t)a->host_line < (uintptr_t)b->host_line ? -1 : 1;
    if (!a->callers != !b->callers)
        return a->callers ? 1 : -1;
    int order = strcmp(a->name, b->name);
    if (!order && a->callers)
        order = strcmp(a->callers, b->callers);
    return order ? order : strcmp(a->file, b->file);
}

static struct aicpu_site *duplicate(const struct aicpu_site *site)
{
    const size_t name_size = strlen(site->name) + 1;
    const size_t file_size = strlen(site->file) + 1;
    const size_t callers_size = site->callers ? strlen(site->callers) + 1 : 0;
    struct aicpu_site *copy = malloc(sizeof *copy + name_size + file_size + callers_size);
    if (!copy)
        return NULL;
    char *text = (char *)(copy + 1);
    *copy = *site;
    copy->name = memcpy(text, site->name, name_size);
    copy->file = memcpy(text + name_size, site->file, file_size);
    if (site->callers)
        copy->callers = memcpy(text + name_size + file_size, site->callers, callers_size);
    return copy;
}

static const struct aicpu_site *find_or_add(const struct aicpu_site *wanted)
{
    struct aicpu_site *const *entry = tfind(wanted, &sites, compare_sites);
    if (entry)
        return *entry;
    struct aicpu_site *copy = duplicate(wanted);
    if (copy && !aicpu_intern(copy, &sites, compare_sites)) {
        free(copy);
        return NULL;
    }
    return copy;
}

aclError aicpu_site_intern(const struct aicpu_site *wanted, const struct aicpu_site **site)
{
    const size_t slot = ((uintptr_t)wanted->name + (uintptr_t)wanted->caller +
                         (uintptr_t)wanted->host_line + wanted->line) %
                        CACHE_SIZE;
    /* Acquire: pairs with the release below. */
    *site = atomic_load_explicit(&cache[slot], memory_order_acquire);
    if (*site && compare_sites(*site, wanted) == 0)
        return ACL_SUCCESS;

    pthread_mutex_lock(&lock);
    *site = find_or_add(wanted);
    pthread_mutex_unlock(&lock);
    if (!*site)
        return aicpu_fail_no_memory("a kernel's name");
    atomic_store_explicit(&cache[slot], *site, memory_order_release);
    return ACL_SUCCESS;
}

const struct aicpu_site *aicpu_site_add_line(const struct aicpu_site *site)
{
    aicpu_line_finder *const finder = aicpu_site_line_finder;
    aicpu_host_line found = { 0 };
    if (!finder || !finder(&found) || !found.file || !*found.file)
        return site;
    const struct aicpu_site line = { .name = "",
                                     .file = found.file,
                                     .line = found.line,
                                     .callers = found.callers ? found.callers : "" };
    struct aicpu_site wanted = { site->name,
                                 site->file,
                                 site->line,
                                 site->thunk,
                                 site->engine,
                                 site->caller,
                                 .function = site->function };
    const struct aicpu_site *with_line;
    return aicpu_site_intern(&line, &wanted.host_line) || aicpu_site_intern(&wanted, &with_line)
               ? site
               : with_line;
}

const struct aicpu_site *aicpu_site_of_call(void)
{
    static struct aicpu_site unknown = { .name = "a call", .file = "" };
    const struct aicpu_site wanted = { .name = aicpu_thread.call,
                                       .file = "",
                                       .caller = aicpu_thread.caller };
    const struct aicpu_site *site = aicpu_thread.replayed;
    if (site)
        return site;
    return aicpu_site_intern(&wanted, &site) ? &unknown : aicpu_site_with_host_line(site);
}

const char *aicpu_site_place(const struct aicpu_site *site)
{
    if (site->host_line)
        site = site->host_line;
    /* Pairs with itself: the first text to be stored stays. */
    char *known = site->place;
    if (known)
        return known;
    char text[AICPU_PLACE_SIZE];
    char *fresh = NULL;
    if (*site->file) {
        if (asprintf(&fresh, "%s:%u", site->file, site->line) < 0)
            fresh = NULL;
    } else {
        aicpu_symbolize(text, &(uintptr_t){ (uintptr_t)site->caller - 1 }, 1);
        fresh = strdup(text);
    }
    if (fresh && atomic_compare_exchange_strong(&((struct aicpu_site *)site)->place, &known, fresh))
        return fresh;
    free(fresh);
    return known ? known : "?";
}

bool aicpu_site_claim_report(const struct aicpu_site *site)
{
    const uint32_t round = aicpu_log_round;
    /* Relaxed: pairs with itself, and only picks one caller. */
    return atomic_exchange_explicit(&((struct aicpu_site *)site)->reported_in, round,
                                    memory_order_relaxed) != round;
}
