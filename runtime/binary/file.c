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
    struct stat archive;
    bool is_found;
    struct aicpu_library_file file;
    char library[NAME_MAX + 1];
};

static struct unpacked *all_unpacked;

void aicpu_file_on_disk(struct aicpu_library_file *file, const char *path)
{
    (void)snprintf(file->path, sizeof file->path, "%s", path);
    (void)snprintf(file->name, sizeof file->name, "%.*s", AICPU_FILE_NAME_SIZE - 1, path);
    file->is_core_binary = false;
}

bool aicpu_file_is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

bool aicpu_files_are_equal(int a, int b)
{
    char pieces[2][BUFSIZ];
    for (off_t offset = 0;;) {
        const ssize_t count = pread(a, pieces[0], BUFSIZ, offset);
        if (count < 0 || pread(b, pieces[1], BUFSIZ, offset) != count ||
            memcmp(pieces[0], pieces[1], (size_t)count) != 0)
            return false;
        if (!count)
            return true;
        offset += count;
    }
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
 * nothing if the archive lacks the library. Returns whether tar could be started. */
static bool run_tar(const char *archive, const char *library, int output)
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
    return !error;
}

/* Returns whether it has learnt the answer. */
static bool unpack(struct unpacked *entry, const char *archive)
{
    char name[sizeof entry->library + sizeof " in " + PATH_MAX];
    (void)snprintf(name, sizeof name, "%s in %s", entry->library, archive);
    const int descriptor = aicpu_file_create_in_memory(&entry->file, name);
    if (descriptor < 0) {
        aicpu_log_warning("binary", "cannot unpack %s: %s", archive, strerror(errno));
        return false;
    }
    const bool has_run = run_tar(archive, entry->library, descriptor);
    entry->is_found = lseek(descriptor, 0, SEEK_END) > 0;
    if (!entry->is_found)
        close(descriptor);
    return has_run;
}

bool aicpu_file_from_archive(struct aicpu_library_file *file, const char *archive,
                             const char *library)
{
    struct stat identity;
    if (stat(archive, &identity) != 0)
        return false;
    struct unpacked *entry = all_unpacked;
    while (entry && (!aicpu_file_is_same(&entry->archive, &identity) ||
                     strcmp(entry->library, library) != 0))
        entry = entry->next;
    if (!entry) {
        entry = calloc(1, sizeof *entry);
        if (!entry)
            return false;
        entry->archive = identity;
        (void)snprintf(entry->library, sizeof entry->library, "%s", library);
        if (!unpack(entry, archive)) {
            free(entry);
            return false;
        }
        entry->next = all_unpacked;
        all_unpacked = entry;
    }
    if (entry->is_found)
        *file = entry->file;
    return entry->is_found;
}
