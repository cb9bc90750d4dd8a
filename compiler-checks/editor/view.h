/* view.h: chooses the flags with which clangd reads one source file and its headers.
 *
 * aicpu-cc rewrites a file, and compiles it in several passes. An editor has only one view of the
 * file, and of the user's own text. No single view suits all programs. So where a file has a form
 * that may go wrong, libclang reads it in the usual view, and then in others if that shows errors.
 */
#ifndef AICPU_EDITOR_VIEW_H
#define AICPU_EDITOR_VIEW_H

#include "frontend/installation.h"
#include "frontend/translation_unit.h"

/* An error that clang gives for right code. */
struct false_error {
    const char *id;    /* clangd knows it by this name */
    const char *words; /* libclang only has its message, of which this is a part */
};

/* Ends with a null row. */
extern const struct false_error false_errors[];

/* Right launches cause this one too, but so do wrong calls. So it is hidden only where needed. */
extern const struct false_error no_matching_function;

struct view {
    const struct aicpu_options *options;
    struct aicpu_input input;
    bool is_from_build;

    /* view_choose() sets the rest. */
    struct aicpu_unit *unit; /* null if the file cannot be read */
    GError *error;           /* and then this says why */
    GPtrArray *flags;
    bool has_unmatched_launch;
};

/* Adds the flags with which clang parses <<<>>>, and reads aicpu_editor.h. */
void view_add_dialect_flags(GPtrArray *flags);

void view_choose(struct view *view, const struct aicpu_installation *installation);
void view_clear(struct view *view);

/* Whether the source launches a kernel that may be a template, or overloaded. */
bool source_launches_overloads(const struct aicpu_source *source);

/* Whether the source has the qualifier [host, aicore]. */
bool source_has_host_qualifier(const struct aicpu_source *source);

#endif
