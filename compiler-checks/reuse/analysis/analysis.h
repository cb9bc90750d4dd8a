/* analysis.h: the steps of the analysis of one nest, in the order in which report.c runs them. */
#ifndef AICPU_REUSE_ANALYSIS_ANALYSIS_H
#define AICPU_REUSE_ANALYSIS_ANALYSIS_H

#include <jansson.h>

#include "reuse/analysis/sets.h"
#include "reuse/model/parameters.h"

/* sizes.c: gives each symbol the value that the estimates use. */
void sizes_choose(struct nest *nest, const struct aicpu_reuse_model *model);

/* delinearize.c: turns a subscript such as i * n + j into the two affine subscripts [i][j]. */
void delinearize(struct sets *sets);

/* dependence.c */

struct dependence {
    const struct access *from;
    const struct access *to;
    isl_set *distances; /* as sets_distances() has them */
    unsigned depth;
    double least[MAX_DEPTH];
    double most[MAX_DEPTH];
};

GArray *dependences_find(struct sets *sets);
const char *dependence_kind(const struct dependence *dependence);

/* Whether the dependence can have a negative distance in the loop at `depth` while its distance is
 * 0 in the loops of `level`, which has a bit for each depth. */
bool dependence_reverses(const struct dependence *dependence, unsigned level, unsigned depth);

/* traffic.c: estimates how many lines the cache must load. */

/* Loops, from the outside in, and otherwise as they are written. */
struct order {
    uint8_t loops[MAX_LOOPS];
};

struct estimate {
    double lines;
    double jumps; /* lines' worth of bytes that the innermost loops step over */
    double accesses;
    unsigned disorder; /* pairs of loops of which the outer takes the shorter steps */
};

/* `accesses` stand in for the nest's, and must outlive it. */
struct traffic *traffic_new(struct sets *sets, const GArray *accesses,
                            const struct aicpu_reuse_model *model);
void traffic_free(struct traffic *traffic);
struct estimate traffic_estimate(struct traffic *traffic, const struct order *order);

/* Of one iteration of a loop, as it is written. */
double traffic_iterations_in(struct traffic *traffic, unsigned innermost, unsigned loop);
double traffic_lines_in(struct traffic *traffic, unsigned loop);

/* order.c */

struct choice {
    bool exists;
    struct order order;
    struct estimate estimate;
    const struct dependence *obstacle; /* that forbids it, or else that it reorders */
};

struct orders {
    struct choice written;
    struct choice best;      /* may be the written one */
    struct choice equal;     /* legal, no worse than the written, and with a load to hoist */
    struct choice forbidden; /* the cheapest, if that is much better than the best */
    struct choice unblocked; /* possible once the accumulators are arrays */
    GArray *accumulators;    /* struct accumulator */
};

struct accumulator {
    const struct access *start;
    const struct access *target;
};

struct analysis {
    struct nest *nest;
    const struct aicpu_reuse_model *model;
    struct sets sets;
    GArray *dependences;
    struct traffic *traffic;
    struct orders orders;
};

void orders_choose(struct analysis *analysis);

bool order_differs(const struct order *a, const struct order *b);

/* The innermost of the loops around the access. */
unsigned order_innermost(const struct nest *nest, const struct order *order,
                         const struct access *access);

/* Whether this order lets the load move out of the innermost loop, and the written order does not.
 */
bool order_hoists(const struct analysis *analysis, const struct order *order,
                  const struct access *access);

/* Whether the access lies between loops that change places, and so needs a nest of its own. */
bool order_splits(const struct nest *nest, const struct order *order, const struct access *access);

/* The rest add to the nest's report, as docs/reuse.md describes it. */

/* locality.c */
json_t *locality_of_accesses(struct analysis *analysis);

/* groups.c */
json_t *groups_find(struct analysis *analysis);

/* advice.c */
void advice_add(const struct analysis *analysis, json_t *report);

/* report.c */
json_t *report_nest(struct nest *nest, const struct aicpu_reuse_model *model);
json_t *report_texts(const GPtrArray *texts);
json_t *report_count(double count);

#endif
