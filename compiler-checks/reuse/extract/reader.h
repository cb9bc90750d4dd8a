/* reader.h: turns a loop of libclang's syntax tree into a struct nest.
 *
 * The reader assumes that every variable but the loop counters is invariant, and lists those that
 * it has relied on. read_validate() then checks that the nest writes none of them. Once the nest is
 * skipped, these functions still return safely, but their results mean nothing.
 */
#ifndef AICPU_REUSE_EXTRACT_READER_H
#define AICPU_REUSE_EXTRACT_READER_H

#include "ast/parse.h"
#include "reuse/extract/variables.h"
#include "reuse/model/nest.h"

/* What the nest does with a variable. */
struct role {
    CXCursor value; /* that it stands for, while `is_bound` */
    bool is_bound;
    bool is_declared; /* in the nest, and with a value */
    bool is_substituted;
    int counted; /* the loop that it is the counter of just now, or -1 */
    int ranged;  /* the loop in which it is an element of `value`, or -1 */
    bool has_counted;
    unsigned private_depth;
    unsigned writes;
};

struct reader {
    const struct aicpu_parse *parse;
    GHashTable *variables;
    GHashTable *roles; /* a variable's key -> struct role */
    struct nest *nest;

    int loop; /* -1 outside the first */
    int condition;
    unsigned branches;      /* that may not be taken, since the nest began */
    unsigned loop_branches; /* their number when this loop's body began */
    bool is_in_switch;
    bool is_pure;        /* only fixed variables may be read, and no memory */
    bool trusts_members; /* ... except pointer members that the function never changes */
    const char *subject; /* what a value is being read for */
    unsigned depth;
    unsigned steps;
};

/* The caller frees it. */
struct nest *read_nest(const struct aicpu_parse *parse, GHashTable *variables, CXCursor loop);

bool cursor_is_loop(CXCursor statement);

/* reader.c */

/* Counts a step of recursion. Returns false once the nest is skipped or too large. Otherwise the
 * caller must call read_leave(). */
bool read_enter(struct reader *reader);
void read_leave(struct reader *reader);

const char *read_text(const struct reader *reader, CXCursor cursor);
unsigned cursor_line(CXCursor cursor);
struct role *read_role(struct reader *reader, const struct variable *variable);

/* NULL unless the expression is a variable's name. */
struct variable *read_variable(const struct reader *reader, CXCursor expression);

/* These enclose an attempt to read an expression in pure mode (see `is_pure`). If the attempt
 * fails, read_end_pure() returns false, and the nest is not skipped. */
bool read_begin_pure(struct reader *reader);
bool read_end_pure(struct reader *reader, bool was_pure);

/* Appends an access to the list. Returns NULL once the nest is skipped. The pointer is valid until
 * the next call. */
struct access *read_record(struct reader *reader, GArray *list, const struct lvalue *lvalue,
                           CXCursor expression);

CXCursor cursor_last_child(CXCursor cursor);

/* The spelling of a binary operator, or "++" for any other expression. */
const char *cursor_sign(CXCursor expression);
bool type_is_integer(CXType type);
bool type_is_reference(CXType type);

/* calls.c */

enum callee {
    CALLEE_UNKNOWN,
    CALLEE_PURE,
    CALLEE_IDENTITY, /* of the core, which is the same each time */
    CALLEE_MIN,
    CALLEE_MAX,
    CALLEE_ELEMENT,
    CALLEE_SET_ELEMENT,
    CALLEE_DATA,
    CALLEE_SIZE,
    CALLEE_UPDATE,
};

struct call {
    enum callee callee;
    const char *name;
    unsigned count;
    CXCursor operands[4]; /* the object first */
};

/* CALLEE_UNKNOWN for what is no call. */
struct call read_call(CXCursor expression);
bool type_is_container(CXType type);

/* Whether making and destroying one has no effects. */
bool type_is_plain(CXType type);

/* values.c */

struct polynomial read_value(struct reader *reader, CXCursor expression);
struct polynomial read_length(struct reader *reader, CXCursor container);

/* These narrow the reader's condition. */
void read_require(struct reader *reader, struct polynomial slack);
void read_condition(struct reader *reader, CXCursor expression, bool holds);

/* Requires slack + sign × the expression, which may be a minimum or a maximum. */
void read_bound(struct reader *reader, struct polynomial slack, int sign, CXCursor expression);

/* lvalues.c */

bool read_is_lvalue(CXCursor expression);
struct lvalue read_lvalue(struct reader *reader, CXCursor expression);
struct lvalue read_element(struct reader *reader, CXCursor array, struct polynomial index);
struct lvalue read_own_lvalue(struct reader *reader, const struct variable *variable);

/* effects.c */

void read_effects(struct reader *reader, CXCursor expression, bool is_statement);

/* With a loop for `ranged`, the variable takes each element of the value. */
void read_declaration(struct reader *reader, CXCursor declaration, int ranged, CXCursor value);

/* reductions.c */

/* For a statement that has just been read, whose accesses begin at `first`. */
void read_reduction(struct reader *reader, CXCursor statement, guint first);

/* summary.c */

void read_summary(struct reader *reader, CXCursor loop);

/* validate.c */

void read_validate(struct reader *reader);

#endif
