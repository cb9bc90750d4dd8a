/* sets.h: represents the iterations of a nest as integer sets of the isl library. Each symbol is a
 * dimension of its own, so every answer holds for all of its values. When the nest's time budget
 * runs out, the functions return null sets. */
#ifndef AICPU_REUSE_ANALYSIS_SETS_H
#define AICPU_REUSE_ANALYSIS_SETS_H

#include <isl/ctx.h>
#include <isl/set.h>
#include <time.h>

#include "reuse/model/nest.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(isl_set, isl_set_free)

struct sets {
    struct nest *nest;
    isl_ctx *ctx;
    GArray *products; /* the monomials of symbols that have a dimension */

    clockid_t clock; /* of the thread that analyses */
    gint64 began;
    GThread *budget_thread;
    GAsyncQueue *finished;
};

void sets_init(struct sets *sets, struct nest *nest);
void sets_clear(struct sets *sets);

/* After the nest's polynomials have changed. */
void sets_update(struct sets *sets);

/* Skips the nest when its budget is spent, and returns whether it is still being analysed. */
bool sets_within_budget(struct sets *sets);

/* The iterations of a loop under a condition. With `at_sizes`, symbols have their sizes. */
isl_set *sets_iterations(const struct sets *sets, unsigned loop, int condition, bool at_sizes);

/* These do not take ownership of their sets. A bound that does not exist is infinite, and that of
 * an empty set is NaN. */
double sets_least(isl_set *set, unsigned dimension);
double sets_most(isl_set *set, unsigned dimension);
double sets_least_value(const struct sets *sets, const struct access *access,
                        struct polynomial value, bool at_sizes);
bool sets_exist(isl_set *set);

/* Returns the distances from a's iteration to b's, in the loops around both, for which their last
 * subscripts are at most `slack` apart and the others are equal. */
isl_set *sets_distances(const struct sets *sets, const struct access *a, const struct access *b,
                        int64_t slack);

/* Keeps the distances that lead to a later iteration, or with `may_stay` also to the same one.
 * Takes ownership of the set. */
isl_set *sets_forward(isl_set *distances, bool may_stay);

#endif
