/* Each step is four events: the scalar unit issues it, its pipe starts it, it has read its sources,
 * and it ends. A pipe starts its steps in order, but need not end one before it starts the next. */
#include "oracle.h"

#include <stdlib.h>

enum event {
    ISSUE,
    START,
    READ,
    END,
    EVENTS
};

const char *const pipe_names[] = { "S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX", "ALL" };

static bool overlap(const struct operand *a, const struct operand *b)
{
    if (a->memory != b->memory || !(a->is_written || b->is_written))
        return false;
    for (uint64_t at = a->address > b->address ? a->address : b->address;
         at < a->address + a->size && at < b->address + b->size; at++)
        if (a->is_touched[at - a->address] && b->is_touched[at - b->address])
            return true;
    return false;
}

bool oracle_conflicts(const struct step *one, const struct step *other)
{
    for (size_t i = 0; i < one->operand_count; i++)
        for (size_t j = 0; j < other->operand_count; j++)
            if (overlap(&one->operands[i], &other->operands[j]))
                return true;
    return false;
}

/* A bit for each event that happens before this one. */
static uint64_t *ancestors_of(const struct trace *trace, size_t step, enum event event)
{
    return trace->ancestors + (EVENTS * step + event) * (EVENTS * trace->count / 64 + 1);
}

static bool precedes(const struct trace *trace, size_t earlier, enum event event, size_t later)
{
    const size_t bit = EVENTS * earlier + event;
    return ancestors_of(trace, later, START)[bit / 64] >> bit % 64 & 1;
}

/* All edges into the first event must have been added already. That closes the graph. */
static void add_edge(struct trace *trace, size_t from, enum event cause, size_t to,
                     enum event effect)
{
    const uint64_t *inherited = ancestors_of(trace, from, cause);
    uint64_t *ancestors = ancestors_of(trace, to, effect);
    const size_t bit = EVENTS * from + cause;
    for (size_t i = 0; i <= bit / 64; i++)
        ancestors[i] |= inherited[i];
    ancestors[bit / 64] |= UINT64_C(1) << bit % 64;
}

static void await_pipe(struct trace *trace, enum pipe pipe, size_t later, enum event effect)
{
    for (size_t i = 0; i < later; i++)
        if (pipe == ALL || trace->steps[i].pipe == pipe)
            add_edge(trace, i, END, later, effect);
}

/* Where a tensor's scalar depends on another pipe, or the reverse, the compiler puts a pair of
 * flags directly before the later of the two. */
static void add_automatic_flags(struct trace *trace, size_t later)
{
    const struct step *step = &trace->steps[later];
    bool is_awaited[ALL + 1] = { false };
    for (size_t i = 0; i < later; i++) {
        const struct step *earlier = &trace->steps[i];
        if ((earlier->pipe == S) != (step->pipe == S) && !precedes(trace, i, END, later))
            is_awaited[earlier->pipe] |= oracle_conflicts(earlier, step);
    }
    for (enum pipe pipe = S; pipe < ALL; pipe++)
        if (is_awaited[pipe])
            await_pipe(trace, pipe, later, START);
}

/* Whether a Mmad or a Fixpipe has a unit flag, and so has the latest call of the other kind that it
 * meets in L0C, and nothing else orders the two. */
static bool waits_for_unit_flag(const struct trace *trace, size_t n)
{
    const struct step *step = &trace->steps[n];
    for (size_t i = n; step->has_unit_flag && i--;)
        if (trace->steps[i].pipe == (step->pipe == M ? FIX : M) &&
            oracle_conflicts(&trace->steps[i], step))
            return trace->steps[i].has_unit_flag &&
                   !precedes(trace, i, step->pipe == M ? READ : END, n);
    return false;
}

/* A Fixpipe waits for the whole product. A Mmad waits only until the latest Fixpipe with a unit
 * flag has read L0C, and that Fixpipe may still be writing its result. */
static void add_unit_flag(struct trace *trace, size_t n)
{
    const struct step *step = &trace->steps[n];
    if (!waits_for_unit_flag(trace, n))
        return;
    if (step->pipe == FIX) {
        await_pipe(trace, M, n, START);
        return;
    }
    size_t fixpipe = n;
    while (trace->steps[fixpipe].pipe != FIX || !trace->steps[fixpipe].has_unit_flag)
        fixpipe--;
    add_edge(trace, fixpipe, START, n, START);
    for (size_t i = 0; i <= fixpipe; i++)
        if (trace->steps[i].pipe == FIX)
            add_edge(trace, i, READ, n, START);
}

/* The event of a step after which the scalar unit goes on. It waits for its own loads, but not for
 * its stores. */
static enum event scalar_unit_awaits(const struct step *step)
{
    if (step->pipe != S && step->pipe != ALL)
        return ISSUE;
    return step->kind == WORK && !step->operands[0].is_written ? END : START;
}

static void add_step(struct trace *trace, size_t n)
{
    const struct step *step = &trace->steps[n];
    if (n)
        add_edge(trace, n - 1, scalar_unit_awaits(step - 1), n, ISSUE);
    add_edge(trace, n, ISSUE, n, START);
    for (size_t i = 0; i < n; i++)
        if (trace->steps[i].pipe == step->pipe)
            add_edge(trace, i, START, n, START);
    if (step->kind == WAIT)
        add_edge(trace, step->set, END, n, START);
    if (step->kind == BARRIER)
        await_pipe(trace, step->pipe, n, START);
    if (step->kind == WORK && !step->is_product && trace->has_auto_sync && !trace->is_cube)
        add_automatic_flags(trace, n);
    add_unit_flag(trace, n);
    add_edge(trace, n, START, n, READ);
    add_edge(trace, n, READ, n, END);
    /* SetFlag does not hold up its pipe. */
    if (step->kind == SET)
        await_pipe(trace, step->pipe, n, END);
}

void oracle_order(struct trace *trace)
{
    const size_t events = EVENTS * trace->count;
    free(trace->ancestors);
    trace->ancestors = calloc(events + 1, (events / 64 + 1) * sizeof *trace->ancestors);
    for (size_t i = 0; i < trace->count; i++)
        add_step(trace, i);
}

/* Whether two steps of one pipe need no barrier between them. */
static bool keeps_order(const struct trace *trace, const struct step *one, const struct step *other)
{
    for (const struct step *step = one; one->pipe == M && step < other; step++)
        if (step->kind == WORK && step->pipe == M && !step->is_small_mmad)
            return true;
    return one->pipe == S || (one->pipe == V && (trace->has_auto_sync || trace->arch == 3510));
}

bool oracle_races(const struct trace *trace, size_t earlier, size_t later)
{
    const struct step *one = &trace->steps[earlier], *other = &trace->steps[later];
    /* A Fixpipe meets a Mmad only by what it reads. */
    if (precedes(trace, earlier, one->pipe == FIX && other->pipe == M ? READ : END, later))
        return false;
    return !(one->pipe == other->pipe && keeps_order(trace, one, other)) &&
           oracle_conflicts(one, other);
}

bool oracle_has_event(bool is_cube, enum pipe from, enum pipe to)
{
    static const bool on_cube[ALL][ALL] = {
        [M] = { [MTE1] = 1, [MTE2] = 1, [FIX] = 1 },
        [MTE1] = { [M] = 1, [MTE2] = 1, [MTE3] = 1, [FIX] = 1 },
        [MTE2] = { [M] = 1, [MTE1] = 1, [MTE3] = 1, [FIX] = 1 },
        [MTE3] = { [MTE1] = 1, [MTE2] = 1, [FIX] = 1 },
        [FIX] = { [M] = 1, [MTE1] = 1, [MTE2] = 1, [MTE3] = 1 },
    };
    static const bool on_vector[ALL] = { [S] = 1, [V] = 1, [MTE2] = 1, [MTE3] = 1 };
    return is_cube ? on_cube[from][to] : from != to && on_vector[from] && on_vector[to];
}
