#include "driver/base/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/base/files.h"
#include "frontend/error.h"
#include "frontend/string_list.h"

static void block_signals(struct workspace *workspace)
{
    static const int fatal[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE };
    sigemptyset(&workspace->awaited);
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++) {
        /* What the caller ignores, as nohup does, stays ignored. */
        struct sigaction action;
        if (!sigaction(fatal[i], NULL, &action) && action.sa_handler != SIG_IGN)
            sigaddset(&workspace->awaited, fatal[i]);
    }
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&workspace->awaited, SIGCHLD);
    sigprocmask(SIG_BLOCK, &workspace->awaited, &workspace->original_mask);
}

void child_clear(struct child *child)
{
    g_free(child->program);
    g_free(child->log_file);
    if (child->log)
        g_string_free(child->log, true);
}

/* mkdir fails on whatever is there already, a link included, so a name that others can guess is
 * safe. Null, with errno, on failure. */
static char *make_folder(const char *parent, const char *name)
{
    for (unsigned number = 0;; number++) {
        g_autofree char *folder = g_strdup_printf("%s/aicpu-cc-%s-%u", parent, name, number);
        if (!mkdir(folder, 0700))
            return g_steal_pointer(&folder);
        if (errno != EEXIST)
            return NULL;
    }
}

bool workspace_open(struct workspace *workspace, const char *name, GError **error)
{
    *workspace = (struct workspace){ 0 };
    block_signals(workspace);
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    g_autofree char *folder = make_folder(parent, name);
    if (!folder)
        return aicpu_refuse(error, "cannot make a temporary folder in %s: %s; set TMPDIR", parent,
                            g_strerror(errno));

    /* The children's own children and temporary files become ours to clean up. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    workspace->environment = g_environ_setenv(g_get_environ(), "TMPDIR", folder, true);
    workspace->folder = g_steal_pointer(&folder);
    workspace->running = g_ptr_array_new();
    workspace->outputs = aicpu_strings_new();
    workspace->temporaries = aicpu_strings_new();
    workspace->aliases = aicpu_strings_new();
    workspace->original_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return true;
}

static void stop_children(const struct workspace *workspace)
{
    struct child *const *running = (struct child *const *)workspace->running->pdata;
    for (guint i = 0; i < workspace->running->len; i++) {
        kill(-running[i]->id, SIGTERM);
        kill(-running[i]->id, SIGCONT);
    }
    for (guint i = 0; i < workspace->running->len; i++)
        while (waitpid(-running[i]->id, NULL, 0) > 0)
            continue;
    g_ptr_array_set_size(workspace->running, 0);
}

/* Receives one awaited signal, and returns false if none came. With no `limit`, it waits for ever.
 */
static bool take_signal(struct workspace *workspace, const struct timespec *limit)
{
    const int number = sigtimedwait(&workspace->awaited, NULL, limit);
    if (number > 0 && number != SIGCHLD)
        workspace->fatal_signal = number;
    return number > 0;
}

void workspace_close(struct workspace *workspace, bool has_succeeded)
{
    stop_children(workspace);
    while (take_signal(workspace, &(struct timespec){ 0 }))
        continue;
    if (!has_succeeded || workspace->fatal_signal)
        aicpu_strings_extend(workspace->temporaries, workspace->outputs);
    for (guint i = 0; i < workspace->temporaries->len; i++)
        file_remove_output(workspace->temporaries->pdata[i]);
    file_remove_tree(workspace->folder);

    g_free(workspace->folder);
    g_strfreev(workspace->environment);
    g_ptr_array_unref(workspace->running);
    g_ptr_array_unref(workspace->outputs);
    g_ptr_array_unref(workspace->temporaries);
    g_ptr_array_unref(workspace->aliases);
    g_hash_table_unref(workspace->original_lines);
    if (workspace->fatal_signal)
        raise(workspace->fatal_signal);
    sigprocmask(SIG_SETMASK, &workspace->original_mask, NULL);
}

char *workspace_path(struct workspace *workspace, const char *name)
{
    return g_strdup_printf("%s/%u-%s", workspace->folder, ++workspace->names_made, name);
}

void workspace_add_alias(struct workspace *workspace, const char *temporary, const char *known)
{
    aicpu_strings_add(workspace->aliases, temporary, known);

    /* A dependency file escapes some characters, so that spelling needs an alias too. */
    g_autoptr(GString) escaped = g_string_new(temporary);
    if (g_string_replace(escaped, " ", "\\ ", 0) + g_string_replace(escaped, "#", "\\#", 0) +
        g_string_replace(escaped, "$", "$$", 0))
        aicpu_strings_add(workspace->aliases, escaped->str, known);
}

GString *workspace_read(const struct workspace *workspace, const char *path)
{
    GString *text = file_read(path);
    for (guint i = 0; text->len && i < workspace->aliases->len; i += 2)
        g_string_replace(text, workspace->aliases->pdata[i], workspace->aliases->pdata[i + 1], 0);
    return text;
}

/* Each child leads a process group, so that one signal reaches all that it has started. */
static int spawn(const struct workspace *workspace, char *const *argv, const char *output,
                 struct child *child)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &workspace->original_mask);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const int flags = O_WRONLY | O_CREAT | O_APPEND;
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, child->log_file, flags, 0600);
    if (output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, flags, 0600);

    const int result =
        posix_spawnp(&child->id, argv[0], &actions, &attributes, argv, workspace->environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return result;
}

bool workspace_start(struct workspace *workspace, GPtrArray *command, const char *output,
                     struct child *child, GError **error)
{
    g_autofree char **argv = g_new0(char *, command->len + 1);
    memcpy(argv, command->pdata, command->len * sizeof *argv);
    child->program = g_strdup(argv[0]);
    child->log_file = workspace_path(workspace, "log");
    const int failure = spawn(workspace, argv, output, child);
    if (failure)
        return aicpu_refuse(error, "cannot run %s: %s", argv[0], g_strerror(failure));
    g_ptr_array_add(workspace->running, child);
    return true;
}

/* clang original_lines the text that it compiled, on a line of its own or after a margin such as "7
 * | ". */
static void print_log(const struct workspace *workspace, const char *log)
{
    while (*log) {
        const int length = (int)strcspn(log, "\n");
        g_autofree char *line = g_strndup(log, (gsize)length);
        const char *text = line + strspn(line, " 0123456789");
        text = g_str_has_prefix(text, "| ") ? text + strlen("| ") : line;
        const char *original = g_hash_table_lookup(workspace->original_lines, text);
        fprintf(stderr, "%.*s%s\n", (int)(text - line), line, original ? original : text);
        log += length + (log[length] == '\n');
    }
}

bool workspace_check_result(const struct workspace *workspace, const struct child *child,
                            GError **error)
{
    const int status = child->status;
    print_log(workspace, child->log->str);
    if (WIFSIGNALED(status))
        return aicpu_refuse(error, "%s died: %s", child->program, g_strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) && !child->log->len)
        return aicpu_refuse(error, "%s failed with status %d", child->program, WEXITSTATUS(status));
    return !WEXITSTATUS(status);
}

struct child *workspace_wait(struct workspace *workspace)
{
    for (; !workspace->fatal_signal; take_signal(workspace, NULL)) {
        for (guint i = 0; i < workspace->running->len; i++) {
            struct child *child = workspace->running->pdata[i];
            if (waitpid(child->id, &child->status, WNOHANG) != child->id)
                continue;
            child->id = 0;
            child->log = workspace_read(workspace, child->log_file);
            return g_ptr_array_remove_index(workspace->running, i);
        }
    }
    stop_children(workspace);
    return NULL;
}

bool workspace_run(struct workspace *workspace, GPtrArray *command, const char *output,
                   GError **error)
{
    struct child child = { 0 };
    const bool has_succeeded = workspace_start(workspace, command, output, &child, error) &&
                               workspace_wait(workspace) &&
                               workspace_check_result(workspace, &child, error);
    child_clear(&child);
    return has_succeeded;
}
