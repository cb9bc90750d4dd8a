/* workspace.h: the temporary folder and the child processes of one call of the driver. None of them
 * outlives the call.
 *
 * While a workspace is open, signals such as SIGINT are blocked, and are received only while the
 * driver waits for a child. Closing the workspace cleans up, and then raises any such signal again.
 */
#ifndef AICPU_DRIVER_BASE_WORKSPACE_H
#define AICPU_DRIVER_BASE_WORKSPACE_H

#include <glib.h>
#include <signal.h>
#include <stdbool.h>

struct child {
    pid_t id; /* 0 unless it is running */
    int status;
    char *program;
    char *log_file; /* takes its stderr */
    GString *log;   /* once it has ended */
    void *owner;
};

void child_clear(struct child *child);

struct workspace {
    char *folder;
    char **environment;
    GPtrArray *running;         /* struct child */
    GPtrArray *outputs;         /* removed unless the call succeeds */
    GPtrArray *temporaries;     /* temporary files outside the folder */
    GPtrArray *aliases;         /* pairs: a temporary name, then the name that the user knows */
    GHashTable *original_lines; /* a rewritten line -> the line that the user wrote */
    unsigned names_made;
    sigset_t awaited;
    sigset_t original_mask;
    int fatal_signal;
};

/* The folder's path depends only on `name`, unless another call is using that path. A compiler
 * cache counts the paths of the rewritten sources as part of its key. */
bool workspace_open(struct workspace *workspace, const char *name, GError **error);
void workspace_close(struct workspace *workspace, bool has_succeeded);

/* A fresh path in the folder, which ends with `name`. */
char *workspace_path(struct workspace *workspace, const char *name);

void workspace_add_alias(struct workspace *workspace, const char *temporary, const char *known);

/* The file's contents, with the user's names in place of the temporary ones. */
GString *workspace_read(const struct workspace *workspace, const char *path);

/* `output` is a file for the child's stdout, or null to share ours. */
bool workspace_start(struct workspace *workspace, GPtrArray *command, const char *output,
                     struct child *child, GError **error);

/* Waits for any child to end. Null after a fatal signal. */
struct child *workspace_wait(struct workspace *workspace);

/* Prints the stderr of a child that has ended, and returns whether it succeeded. No error is set if
 * the child has explained its own failure. */
bool workspace_check_result(const struct workspace *workspace, const struct child *child,
                            GError **error);

/* Starts a child, waits for it, and checks its result. No other child may be running. */
bool workspace_run(struct workspace *workspace, GPtrArray *command, const char *output,
                   GError **error);

#endif
