#include "binary/file.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/log.h"

struct unpacked {
    struct unpacked *next;
    struct aicpu_library_file file;
    char archive[PATH_MAX];
    char library[NAME_MAX + 1];
};

static struct unpacked *all_unpacked;

void aicpu_file_on_disk(struct aicpu_library_file *file, const char *path)
{
    (void)snprintf(file->path, sizeof file->path, "%s", path);
    (void)snprintf(file->name, sizeof file->name, "%.*s", AICPU_FILE_NAME_SIZE - 1, path);
}

int aicpu_file_create_in_memory(struct aicpu_library_file *file, const char *name)
{
    /* Reports find the file's debug information by this label, so no two are alike. */
    static unsigned count;
    char label[32];
    (void)snprintf(label, sizeof label, "kernels-%u.so", ++count);
    const int descriptor = memfd_create(label, MFD_CLOEXEC);
    if (descriptor < 0)
        return -1;
    /* A debugger opens this path too, and to it /proc/self would mean the debugger. */
    (void)snprintf(file->path, sizeof file->path, "/proc/%d/fd/%d", (int)getpid(), descriptor);
    (void)snprintf(file->name, sizeof file->name, "%.*s", AICPU_FILE_NAME_SIZE - 1, name);
    return descriptor;
}

/* An archive library would be one more dependency of every program, so tar does the work. It writes
 * nothing if the archive lacks the library. */
static void run_tar(const char *archive, const char *library, int output)
{
    const char *const words[] = {
        "tar",          "--extract",      "--gzip", "--file=-", "--to-stdout", "--no-anchored",
        "--no-unquote", "--occurrence=1", "--",     library,    NULL
    };
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, archive, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    const int error = posix_spawnp(&child, "tar", &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        aicpu_log_warning("binary", "cannot run tar on %s: %s", archive, strerror(error));
    while (!error && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
}

static bool unpack(struct unpacked *entry)
{
    char name[sizeof entry->library + sizeof " in " + sizeof entry->archive];
    (void)snprintf(name, sizeof name, "%s in %s", entry->library, entry->archive);
    const int descriptor = aicpu_file_create_in_memory(&entry->file, name);
    if (descriptor < 0)
        return false;
    run_tar(entry->archive, entry->library, descriptor);
    if (lseek(descriptor, 0, SEEK_END) > 0)
        return true;
    close(descriptor);
    return false;
}

bool aicpu_file_from_archive(struct aicpu_library_file *file, const char *archive,
                             const char *library)
{
    struct unpacked *entry = all_unpacked;
    while (entry && (strcmp(entry->archive, archive) != 0 || strcmp(entry->library, library) != 0))
        entry = entry->next;
    if (!entry) {
        entry = calloc(1, sizeof *entry);
        if (!entry)
            return false;
        (void)snprintf(entry->archive, sizeof entry->archive, "%s", archive);
        (void)snprintf(entry->library, sizeof entry->library, "%s", library);
        if (!unpack(entry)) {
            free(entry);
            return false;
        }
        entry->next = all_unpacked;
        all_unpacked = entry;
    }
    *file = entry->file;
    return true;
}
