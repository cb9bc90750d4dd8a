/* verdict.c: takes the AI Core library's reports on their way to the checker, and judges them.
 *
 * Each report must be a race. The checker remembers only the latest accesses to a byte, so it need
 * not report every race, but it must report one at the first call that has any. The others come
 * first in their turn, once the cures have removed the earlier ones.
 */
#include <aicpu/abi.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/services.h"
#include "shim.h"

struct trial *shared_trial;
_Thread_local uintptr_t given_site;
_Thread_local struct trace *trace;
pthread_mutex_t trial_lock = PTHREAD_MUTEX_INITIALIZER;

static struct aicpu_aicore_hooks checker;

struct report {
    size_t earlier, later;
    struct cure cure;
};

/* A thread's latest run of a core. Its reports come after the last hook, so it is judged later. */
static struct run {
    struct trace trace;
    struct trial *trial; /* NULL once it has been judged */
    struct report *reports;
    size_t report_count;
    struct run *next;
} * runs;
static _Thread_local struct run *run;

struct trial *current_trial(void)
{
    return run && run->trial ? run->trial : shared_trial;
}

void use_trial(struct trial *trial)
{
    run->trial = trial;
}

struct step *trace_add(struct step step)
{
    if (trace->count % 256 == 0)
        trace->steps = realloc(trace->steps, (trace->count + 256) * sizeof step);
    trace->steps[trace->count] = step;
    return &trace->steps[trace->count++];
}

static void print_step(const struct step *step)
{
    static const char *const memories[] = { "GM", "UB", "L1", "L0A", "L0B", "L0C" };
    fprintf(stderr, "%4td %-4s %s", step - trace->steps, pipe_names[step->pipe], step->name);
    if (step->kind == WAIT)
        fprintf(stderr, " for %zu", step->set);
    for (const struct operand *of = step->operands; of < step->operands + step->operand_count; of++)
        fprintf(stderr, ", %s %s within %zu + %zu", of->is_written ? "writes" : "reads",
                memories[of->memory], (size_t)of->address % (1 << 20), of->size);
    fprintf(stderr, "%s%s\n", step->has_unit_flag ? ", unitFlag" : "",
            step->is_small_mmad ? ", small" : "");
}

void give_up(const char *format, ...)
{
    flockfile(stderr);
    for (size_t i = 0; trace && i < trace->count; i++)
        print_step(&trace->steps[i]);
    if (trace && trace->count)
        fprintf(stderr, "dav-%u, auto-sync %s, ", trace->arch, trace->has_auto_sync ? "on" : "off");
    fprintf(stderr, "%s: ", current_trial()->name);
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    _exit(EXIT_FAILURE);
}

bool trial_take_advice(struct trial *trial)
{
    if (!trial->has_run)
        give_up("no kernel has run for %s", trial->name);
    if (!trial->has_race)
        return false;
    if (trial->cure_count == MAX_SITES)
        give_up("the cures for %s have no end", trial->name);
    trial->cures[trial->cure_count++] = trial->advice;
    trial->has_run = trial->has_race = false;
    return true;
}

/* Each step gets an origin of its own, so that a report tells which two steps it means. */
static const struct check_origin *origin_of(uintptr_t code)
{
    if (!trace || !trace->count)
        return checker.origin_of(code);
    struct step *step = &trace->steps[trace->count - 1];
    return step->origin = step->origin ? step->origin : checker.origin_of(trace->count);
}

static size_t step_of(const struct check_origin *origin)
{
    for (size_t i = trace->count; i--;)
        if (trace->steps[i].origin == origin)
            return i;
    give_up("a report names an unknown call");
}

static void place_of(const struct check_origin *origin, char *place)
{
    sprintf(place, "step:%zu", step_of(origin));
}

static bool is_new(const struct aicpu_core_report *report)
{
    return !strcmp(report->kind, "pipe-race");
}

static enum pipe pipe_named(const char *name)
{
    for (enum pipe pipe = S; pipe <= ALL; pipe++)
        if (!strcmp(name, pipe_names[pipe]))
            return pipe;
    give_up("there is no pipe %s", name);
}

/* Does what a reader would: takes the first code that the cure shows, and the place after it. */
static struct cure parse_cure(const char *text)
{
    const char *flag = strstr(text, "SetFlag<HardEvent::");
    const char *barrier = strstr(text, "PipeBarrier<PIPE_");
    const char *code = flag && (!barrier || flag < barrier) ? flag : barrier;
    const char *place = code ? strstr(code, "` before the ") : NULL;
    if (!place || !(place = strstr(place, " at step:")))
        give_up("this cure has no code or no place: %s", text);
    struct cure cure = { .site = trace->steps[strtoul(strchr(place, ':') + 1, NULL, 10)].site };
    char from[8], to[8], wait[64];
    if (code == barrier) {
        sscanf(code, "PipeBarrier<PIPE_%7[^>]", from);
        cure.from = cure.to = pipe_named(from);
        return cure;
    }
    sscanf(code, "SetFlag<HardEvent::%7[^_]_%7[^>]", from, to);
    cure.from = pipe_named(from);
    cure.to = pipe_named(to);
    const char *id = strstr(code, ">(EVENT_ID");
    cure.id = id && id < place ? id[strlen(">(EVENT_ID")] - '0' : -1;
    if (cure.id < 0 && !strstr(text, "FetchEventID"))
        give_up("this cure has no id: %s", text);
    sprintf(wait, "WaitFlag<HardEvent::%s_%s>", from, to);
    if (!strstr(code, wait) || !oracle_has_event(trace->is_cube, cure.from, cure.to))
        give_up("this cure would hang the device: %s", text);
    return cure;
}

static void take_report(const struct aicpu_core_report *report)
{
    if (!is_new(report))
        return;
    run->reports = realloc(run->reports, (run->report_count + 1) * sizeof *run->reports);
    const size_t one = step_of(report->sides[0].origin), other = step_of(report->sides[1].origin);
    run->reports[run->report_count++] =
        (struct report){ one < other ? one : other, one < other ? other : one,
                         parse_cure(report->cure) };
}

static struct race sites_of(size_t earlier, size_t later)
{
    return (struct race){ trace->steps[earlier].site, trace->steps[later].site };
}

static void judge_report(const struct trial *trial, const struct report *report)
{
    if (!oracle_races(trace, report->earlier, report->later))
        give_up("the checker reports %zu and %zu, which do not race", report->earlier,
                report->later);
    const struct race race = sites_of(report->earlier, report->later);
    for (size_t i = 0; i < trial->cure_count; i++)
        if (!memcmp(&trial->cures[i].race, &race, sizeof race))
            give_up("%zu and %zu still race after their cure", report->earlier, report->later);
}

/* Returns whether any two calls need an order. */
static bool require_no_race_before(size_t end)
{
    bool has_conflict = false;
    for (size_t later = 0; later < end; later++) {
        for (size_t earlier = 0; earlier < later; earlier++) {
            if (oracle_races(trace, earlier, later))
                give_up("the checker misses the race of %zu and %zu", earlier, later);
            has_conflict =
                has_conflict || (trace->steps[earlier].pipe != trace->steps[later].pipe &&
                                 oracle_conflicts(&trace->steps[earlier], &trace->steps[later]));
        }
    }
    return has_conflict;
}

static void judge(struct trial *trial)
{
    const struct report *first = run->report_count ? run->reports : NULL;
    oracle_order(trace);
    for (size_t i = 0; i < run->report_count; i++) {
        judge_report(trial, &run->reports[i]);
        first = run->reports[i].later < first->later ? &run->reports[i] : first;
    }
    const bool has_conflict = require_no_race_before(first ? first->later : trace->count);
    pthread_mutex_lock(&trial_lock);
    trial->has_run = true;
    trial->has_conflict |= has_conflict;
    if (first && !trial->has_race) {
        trial->has_race = true;
        trial->advice = first->cure;
        trial->advice.race = sites_of(first->earlier, first->later);
    }
    pthread_mutex_unlock(&trial_lock);
}

static void finish_run(void)
{
    if (run->trial)
        judge(run->trial);
    for (size_t i = 0; i < trace->count; i++)
        for (size_t j = 0; j < trace->steps[i].operand_count; j++)
            free(trace->steps[i].operands[j].is_touched);
    trace->count = run->report_count = 0;
    run->trial = NULL;
}

void judge_remaining_runs(void)
{
    for (run = runs; run; run = run->next) {
        trace = &run->trace;
        finish_run();
    }
}

static void start_thread(void)
{
    run = calloc(1, sizeof *run);
    trace = &run->trace;
    pthread_mutex_lock(&trial_lock);
    run->next = runs;
    runs = run;
    pthread_mutex_unlock(&trial_lock);
}

int aicpu_abi_core_begin(const struct aicpu_abi_core_kernel *kernel, const unsigned *summary,
                         unsigned cores)
{
    const int is_probe =
        REAL_SYMBOL(aicpu_abi_core_begin, AICORE_PROLOGUE_SYMBOL)(kernel, summary, cores);
    if (is_probe)
        return is_probe;
    if (!run)
        start_thread();
    finish_run();
    forget_flags();
    run->trial = shared_trial;
    trace->arch = kernel->arch;
    trace->is_cube = aicpu_abi_core_type == 1;
    trace->has_auto_sync = !kernel->lacks_auto_sync;
    return 0;
}

void intercept_reports(void)
{
    struct aicpu_aicore_hooks *hooks = (void *)*aicpu_abi_services()->aicore_hooks;
    checker = *hooks;
    hooks->origin_of = origin_of;
    hooks->place_of = place_of;
    hooks->is_new = is_new;
    hooks->reports = take_report;
}
