/* project.h: the files of the project in the current folder that clangd needs our help with.
 *
 * Each of them gets a command in a compilation database of our own. The user's database stays as it
 * is, and still serves the ordinary C++ files.
 */
#ifndef AICPU_EDITOR_PROJECT_H
#define AICPU_EDITOR_PROJECT_H

#include "editor/view.h"

/* Everything in this folder is ours to overwrite. */
#define EDITOR_FOLDER ".aicpu-editor"

struct editor_file {
    char *path; /* from the project's root */
    const struct view *view;
    const struct aicpu_source *source;
};

struct editor_project {
    struct aicpu_installation installation;
    const char *database; /* the build's, or null */
    GArray *views;        /* struct view */
    GArray *files;        /* struct editor_file */
    GString *advice;      /* a line for each thing that the user must still do */
};

/* Close the project even if this fails. */
bool editor_project_open(struct editor_project *project, GError **error);
void editor_project_close(struct editor_project *project);

/* `options` must outlive the project. */
void editor_project_add(struct editor_project *project, const struct aicpu_options *options,
                        const struct aicpu_input *input, bool is_from_build);

/* Reads the sources that were added, and fills `files` with them and their headers. */
bool editor_project_describe_files(struct editor_project *project, GError **error);

bool editor_project_write_database(struct editor_project *project, GError **error);

G_GNUC_PRINTF(2, 3)
void editor_project_advise(struct editor_project *project, const char *format, ...);

static inline bool editor_file_has_unmatched_launch(const struct editor_file *file)
{
    return file->view->has_unmatched_launch && source_launches_overloads(file->source);
}

#endif
