/* nest.h: a loop nest, which is an outermost loop with all the loops and memory accesses inside it.
 * Bounds and subscripts are polynomials. Nothing here refers to libclang, and all strings are
 * interned.
 *
 * A nest that cannot be analysed is "skipped", and holds the reason.
 */
#ifndef AICPU_REUSE_MODEL_NEST_H
#define AICPU_REUSE_MODEL_NEST_H

#include <glib.h>

#include "reuse/model/polynomial.h"

#define MAX_DEPTH 8
#define MAX_DIMENSIONS 8
#define MAX_ACCESSES 512

#define TOO_COSTLY "it is too costly to analyse"

/* A set of a nest's loops, with one bit for each. */
typedef uint32_t loop_set;

/* An integer whose value is unknown but does not change in the nest, such as the n of i < n. */
struct symbol {
    const char *key;
    const char *name;
    struct polynomial dividend; /* of earlier symbols */
    int64_t divisor;            /* 0 unless it is defined so */
    double size;                /* for the estimates */
};

/* The condition that `slack` is not negative, and that the earlier condition holds too. */
struct condition {
    struct polynomial slack;
    int earlier; /* -1 for none */
};

struct loop {
    const char *name;
    unsigned line;
    int parent; /* -1 for none */
    unsigned depth;
    loop_set around; /* this loop and those around it */
    int condition;
    struct polynomial first;
    int64_t step;
    bool is_conditional; /* within its parent */
};

struct dimension {
    struct polynomial index;
    int64_t stride;     /* in bytes; 0 where only the running program knows it */
    int64_t declared;   /* its length; 0 if it has none */
    struct term length; /* of a row that was recovered from a flat subscript */
    bool is_implicit;   /* nobody wrote it, as in p->x */
};

enum storage {
    STORAGE_AUTOMATIC, /* a local variable that no pointer leads to */
    STORAGE_LOCAL,
    STORAGE_GLOBAL,
    STORAGE_PASSED, /* behind a parameter, and so older than any local */
    STORAGE_RESTRICTED,
    STORAGE_ANY, /* perhaps made from a restricted pointer */
};

/* The memory that an expression such as a[i].x refers to. Two lvalues with different bases are
 * assumed not to overlap. */
struct lvalue {
    const char *base;
    const char *path; /* from the base: [size] for each dimension, and .name for each member */
    const char *name; /* of its array, as the user knows it */
    enum storage storage;
    bool has_row_pointers;
    unsigned rank;
    struct dimension dimensions[MAX_DIMENSIONS];
    int64_t member_offset;
    unsigned private_depth; /* each iteration of so many loops has its own */
};

struct access {
    struct lvalue lvalue;
    const char *text;
    unsigned line;
    unsigned loop; /* the innermost around it */
    int condition;
    int64_t size;
    bool is_write;
    bool is_assignment; /* it replaces the whole of a scalar */
    bool is_conditional;
    bool is_integer;
    bool is_record;
    int type;       /* equal numbers mean the same kind of scalar, of one width and signedness */
    char reduction; /* the operator of an update whose order is free, or 0 */
    int number;     /* among those that are shown; -1 for a scalar */
};

/* A subscripted expression of a skipped nest. */
struct mention {
    const char *text;
    unsigned line;
    bool is_write;
};

struct nest {
    const char *function;
    const char *file;
    unsigned line;
    GPtrArray *names; /* of its loops, in the written order, even if it is skipped */
    const char *skipped;
    GArray *mentions;

    unsigned loop_count;
    struct loop loops[MAX_LOOPS]; /* in the written order */
    unsigned symbol_count;
    struct symbol symbols[MAX_SYMBOLS];
    GArray *conditions;
    GArray *accesses;   /* in the order in which they are made */
    GArray *invariants; /* reads that symbols and bases come from */
    GPtrArray *assumes; /* the assumptions that every result depends on */
};

struct nest *nest_new(void);
void nest_free(struct nest *nest);

/* Marks the nest as skipped. If it is called twice, the first reason is kept. */
G_GNUC_PRINTF(2, 3) void nest_skip(struct nest *nest, const char *format, ...);

/* Formats a string, and interns it. */
G_GNUC_PRINTF(1, 2) const char *reuse_text(const char *format, ...);

/* Adds the interned text, unless it is there. */
void reuse_add_once(GPtrArray *texts, const char *text);

static inline struct access *nest_access(const struct nest *nest, unsigned index)
{
    return &g_array_index(nest->accesses, struct access, index);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_ACCESS(name, list)                                                                \
    for (struct access *name = (void *)(list)->data, *name##_end = name + (list)->len;             \
         name < name##_end; name++)

/* The loops of a set are met from the outside in. */
#define FOR_EACH_LOOP(loop, set)                                                                   \
    for (unsigned loop##_rest = (set), loop;                                                       \
         loop##_rest && (loop = (unsigned)__builtin_ctz(loop##_rest), true);                       \
         loop##_rest &= loop##_rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline const struct condition *nest_condition(const struct nest *nest, int index)
{
    return index < 0 ? NULL : &g_array_index(nest->conditions, struct condition, index);
}

static inline loop_set nest_around(const struct nest *nest, const struct access *access)
{
    return nest->loops[access->loop].around;
}

static inline unsigned loop_set_count(loop_set loops)
{
    return (unsigned)__builtin_popcount(loops);
}

/* Two loops are coupled if one bound uses both counters, as j < i does. Returns those of the loops
 * that are coupled, and all the loops that they are coupled with. */
loop_set nest_coupled(const struct nest *nest, loop_set loops);

const char *nest_spell(const struct nest *nest, const struct polynomial *sum);

/* The value of a product of symbols, with each symbol at its assumed size. */
double nest_size_of(const struct nest *nest, monomial symbols);

static inline int64_t dimension_coefficient(const struct dimension *dimension, unsigned loop)
{
    return polynomial_coefficient(&dimension->index, monomial_of_counter(loop));
}

loop_set lvalue_counters(const struct lvalue *lvalue);
bool lvalue_is_scalar(const struct lvalue *lvalue);
bool lvalue_equal(const struct lvalue *a, const struct lvalue *b);

enum overlap {
    OVERLAP_NONE,
    OVERLAP_NESTED,  /* they overlap where the subscripts that both have are equal */
    OVERLAP_RESHAPED /* one memory is seen as two types */
};

enum overlap lvalue_overlap(const struct lvalue *a, const struct lvalue *b);

/* Returns a key for the lvalue's array. It is the same for a[i].x and a[j].y. */
const char *lvalue_array(const struct lvalue *lvalue);

/* Whether two lvalues with different bases could still be the same memory. */
bool lvalue_may_overlap(const struct lvalue *a, const struct lvalue *b);

#endif
