/* walk.h: the state of one walk over a file's syntax tree, and the checks that the walk calls.
 * Private to this folder. */
#ifndef AICPU_RULES_WALK_H
#define AICPU_RULES_WALK_H

#include "rules/kernel.h"
#include "rules/rules.h"

#define BY_VALUE_FLAG "--cce-aicpu-launch-with-interface"

struct walk {
    const struct aicpu_parse *parse;
    struct aicpu_results *results;
    GArray *path;             /* the cursors from a top-level declaration down to the current one */
    GHashTable *kernel_names; /* full names, of those declared so far */
    GHashTable
        *incomplete_kernels; /* full name -> 1 + the index of the finding that would complete it */
    GHashTable *used;        /* the symbols that have a fact */
    GHashTable *ignored_lines; /* lines whose C++ errors the rewrite has caused */
    const char *core_kind;     /* the last that the current kernel has named */
    struct layouts *layouts;
};

/* Level 0 is the current cursor, and level 1 its parent. Above the top lies the null cursor. */
static inline CXCursor walk_up(const struct walk *walk, unsigned level)
{
    return level < walk->path->len
               ? g_array_index(walk->path, CXCursor, walk->path->len - 1 - level)
               : clang_getNullCursor();
}

/* Returns the nearest level above this one that is not a wrapper (see ast/cursor.h). */
unsigned walk_enclosing(const struct walk *walk, unsigned level);

bool walk_is_on_device(const struct walk *walk);

#define walk_report(walk, rule, cursor, ...)                                                       \
    aicpu_findings_add((walk)->results->findings, &aicpu_rules[AICPU_RULE_##rule],                 \
                       (struct aicpu_place[]){ walk_place(walk, cursor) }, __VA_ARGS__)

static inline struct aicpu_place walk_place(const struct walk *walk, CXCursor cursor)
{
    return aicpu_parse_place(walk->parse, clang_getCursorLocation(cursor));
}

/* Whether the user's text has this word at the location, and not a macro that yields it. */
bool walk_is_written(const struct walk *walk, CXSourceLocation location, const char *word);

void check_declaration(struct walk *walk, CXCursor function);

/* Returns whether the kernel's place, result and parameters are allowed, and reports if not. */
bool check_shape(struct walk *walk, CXCursor kernel);

/* For a function with an AI Core qualifier; and for any node of a unit that has one. */
void check_core_declaration(struct walk *walk, CXCursor function);
void check_core_node(struct walk *walk, CXCursor cursor);

/* For a node inside `function`, which runs only on AI Cores. */
void check_host_use(struct walk *walk, CXCursor expression, CXCursor function);

/* The current cursor is a name in an expression. */
void check_reference(struct walk *walk);

/* The functions that a name may mean, as an array of CXCursor. */
GArray *functions_named(CXCursor name);

/* The current cursor names the launch marker. */
void check_launch(struct walk *walk);

/* `arguments` holds CXCursor. */
void check_launch_size(struct walk *walk, CXCursor name, const GArray *arguments);

/* Gathers the types that kernels and their launchers use, for layout-mismatch. */
struct layouts *layouts_new(const struct aicpu_parse *parse);
void layouts_note_kernel(struct layouts *layouts, CXCursor kernel);
void layouts_note_launch(struct layouts *layouts, CXCursor kernel, CXCursor name,
                         const GArray *arguments);
void layouts_add_facts(struct layouts *layouts, GArray *facts);
void layouts_free(struct layouts *layouts);

#endif
