/* library.c: dlopen knows a library by its path, and dlclose may leave it loaded, as it does with
 * many C++ libraries. A different file at the same path would then silently run the old code. So
 * each library is remembered until it has really gone, and such a file is loaded from a copy. */
#include "binary/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "binary/inspect.h"
#include "binary/search.h"
#include "core/base/list.h"
#include "core/exit.h"
#include "core/state/error.h"
#include "core/state/observer.h"

/* Libraries that need each other in a circle would otherwise be searched for without end. */
#define MAX_NEED_DEPTH 8

#define REASON_SIZE 1024

struct aicpu_library {
    struct aicpu_link link;
    struct aicpu_library_file file;
    struct stat identity; /* of the file that was asked for, even if a copy was loaded */
    int memory_file;      /* a descriptor that belongs to it, or -1 */
    void *handle;
    unsigned users;
};

struct needs {
    const char *folder;
    unsigned depth;
};

static struct aicpu_link libraries = LIST_INITIALIZER(libraries);

static bool is_loaded(const char *path)
{
    void *handle = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    return handle && dlclose(handle) == 0;
}

static aclError load(const struct aicpu_library_file *file, struct needs needs, void **handle);

/* On the device, the libraries of a package lie in one folder, where they find each other. */
static aclError load_needed(const char *name, const void *data)
{
    const struct needs *needs = data;
    struct aicpu_library_file file;
    if (is_loaded(name) || !aicpu_library_search(&file, name, needs->folder))
        return ACL_SUCCESS;
    return load(&file, (struct needs){ needs->folder, needs->depth + 1 }, &(void *){ NULL });
}

/* RTLD_NOW, because a symbol that is found missing later, in a kernel, ends the process. */
static void *open_file(const struct aicpu_library_file *file, char reason[REASON_SIZE])
{
    AICPU_OBSERVE(library_loads, );
    void *handle = dlopen(file->path, RTLD_NOW | RTLD_LOCAL);
    (void)snprintf(reason, REASON_SIZE, "%s", handle ? "" : dlerror());
    AICPU_OBSERVE(library_loaded, handle, file->name);
    return handle;
}

static aclError load(const struct aicpu_library_file *file, struct needs needs, void **handle)
{
    char reason[REASON_SIZE];
    AICPU_TRY(aicpu_inspect_library(file));
    *handle = open_file(file, reason);
    if (!*handle && needs.depth < MAX_NEED_DEPTH) {
        AICPU_TRY(aicpu_inspect_needs(file, load_needed, &needs));
        *handle = open_file(file, reason);
    }
    if (!*handle)
        return aicpu_fail(ACL_ERROR_INVALID_FILE,
                          "cannot load %s: %s; link it with all that it uses, and put the "
                          "libraries that it needs beside it",
                          file->name, reason);
    /* The exit must begin before this library's globals are destroyed. */
    aicpu_exit_register();
    return ACL_SUCCESS;
}

static void discard(struct aicpu_library *library)
{
    if (library->memory_file >= 0)
        close(library->memory_file);
    free(library);
}

/* Ends the making of a library, whose file is ready unless there is an error. */
static aclError add(struct aicpu_library *fresh, aclError error, const char *folder,
                    struct aicpu_library **library)
{
    if (!error)
        error = load(&fresh->file, (struct needs){ folder, 0 }, &fresh->handle);
    if (error) {
        discard(fresh);
        return error;
    }
    fresh->users = 1;
    list_append(&libraries, &fresh->link);
    *library = fresh;
    return ACL_SUCCESS;
}

static aclError refuse_copy(const char *name)
{
    return aicpu_fail_expected(ACL_ERROR_RT_RESOURCE_ALLOC_FAIL, "cannot make a copy of %s: %s",
                               name, strerror(errno));
}

static aclError copy_file(struct aicpu_library *fresh, const struct aicpu_library_file *file)
{
    fresh->memory_file = aicpu_file_create_in_memory(&fresh->file, file->name);
    const int source = fresh->memory_file < 0 ? -1 : open(file->path, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return refuse_copy(file->name);
    ssize_t count;
    do
        count = sendfile(fresh->memory_file, source, NULL, INT_MAX);
    while (count > 0);
    const aclError error = count < 0 ? refuse_copy(file->name) : ACL_SUCCESS;
    close(source);
    return error;
}

aclError aicpu_library_open(const struct aicpu_library_file *file, const char *folder,
                            struct aicpu_library **library)
{
    struct stat identity;
    if (stat(file->path, &identity) != 0)
        return aicpu_fail(ACL_ERROR_RT_FILE_OPEN, "cannot read %s: %s", file->name,
                          strerror(errno));
    bool is_path_taken = false;
    list_for_each(link, &libraries) {
        struct aicpu_library *known = container_of(link, struct aicpu_library, link);
        if (aicpu_file_is_same(&known->identity, &identity)) {
            known->users++;
            *library = known;
            return ACL_SUCCESS;
        }
        is_path_taken |= strcmp(known->file.path, file->path) == 0;
    }
    struct aicpu_library *fresh = malloc(sizeof *fresh);
    if (!fresh)
        return aicpu_fail_no_memory("a library");
    *fresh = (struct aicpu_library){ .file = *file, .identity = identity, .memory_file = -1 };
    return add(fresh, is_path_taken ? copy_file(fresh, file) : ACL_SUCCESS, folder, library);
}

static aclError copy_bytes(struct aicpu_library *fresh, const char *data, size_t size)
{
    const char *name = "the data";
    fresh->memory_file = aicpu_file_create_in_memory(&fresh->file, name);
    if (fresh->memory_file < 0)
        return refuse_copy(name);
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(fresh->memory_file, data + done, size - done);
        if (count < 0 && errno == EFAULT)
            return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                              "the %zu bytes at %p cannot all be read; pass the library's size",
                              size, (const void *)data);
        if (count < 0)
            return refuse_copy(name);
        done += (size_t)count;
    }
    return ACL_SUCCESS;
}

/* A library with the same bytes that nobody uses, but that the system could not unload. Without its
 * reuse, a program that loads and unloads in a loop would run out of descriptors. */
static struct aicpu_library *find_leftover(const struct aicpu_library *fresh)
{
    list_for_each(link, &libraries) {
        struct aicpu_library *known = container_of(link, struct aicpu_library, link);
        if (!known->users && known->memory_file >= 0 &&
            aicpu_files_are_equal(known->memory_file, fresh->memory_file))
            return known;
    }
    return NULL;
}

aclError aicpu_library_open_bytes(const void *data, size_t size, bool is_core_binary,
                                  struct aicpu_library **library)
{
    struct aicpu_library *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return aicpu_fail_no_memory("a library");
    fresh->file.is_core_binary = is_core_binary;
    const aclError error = copy_bytes(fresh, data, size);
    struct aicpu_library *leftover = error ? NULL : find_leftover(fresh);
    if (!leftover)
        return add(fresh, error, NULL, library);
    discard(fresh);
    leftover->users = 1;
    *library = leftover;
    return ACL_SUCCESS;
}

void aicpu_library_close(struct aicpu_library *library)
{
    if (--library->users)
        return;
    dlclose(library->handle);
    library->handle = dlopen(library->file.path, RTLD_LAZY | RTLD_NOLOAD);
    if (library->handle)
        return;
    list_remove(&library->link);
    discard(library);
}

/* dlsym also searches the libraries that a library needs. So if a kernel named `send` or `exp` is
 * not exported, it finds the system's function of that name, or a sanitizer's wrapper of that. */
static bool is_in_c_library(const void *address)
{
    Dl_info module;
    return dladdr(address, &module) &&
           fnmatch("lib@(c|m|asan|tsan).so*", basename(module.dli_fname), FNM_EXTMATCH) == 0;
}

aicpu_function aicpu_library_function(const struct aicpu_library *library, const char *symbol)
{
    const void *address = dlsym(library->handle, symbol);
    aicpu_function function = NULL;
    if (address && !is_in_c_library(address))
        memcpy(&function, &address, sizeof address);
    return function;
}

aclError aicpu_library_find_function(const struct aicpu_library *library, const char *symbol,
                                     struct aicpu_entry_point *entry)
{
    entry->function = aicpu_library_function(library, symbol);
    if (!entry->function)
        return aicpu_fail(ACL_ERROR_RT_SYMBOL_NOT_FOUND,
                          "%s does not export a function named %s; check the name, and define the "
                          "function with extern \"C\" and default visibility",
                          library->file.name, symbol);
    entry->trampoline = aicpu_library_function(library, "aicpu_abi_trampoline");
    return ACL_SUCCESS;
}
