/* binary.c: one lock guards all binaries and their libraries. No launch takes it.
 *
 * A launch does not count itself as a user of its binary, because the host and the worker would
 * then write to one cache line. Instead, an unload notes how far each stream has been filled. When
 * all the streams have got that far, nothing can run the binary's code any more, and the next load
 * or unload releases it.
 */
#include "binary/binary.h"

#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "binary/core_kernel.h"
#include "binary/manifest.h"
#include "core/base/log.h"
#include "core/context/device.h"
#include "core/context/exception.h"
#include "core/state/error.h"
#include "core/tasks/thunk.h"

struct aicpu_binary {
    struct aicpu_object object;
    struct contents {
        enum aicpu_binary_mode mode;
        int device;
        void *context; /* the handle of the one that loaded it, or NULL */
        struct aicpu_manifest manifest;
        struct aicpu_library *library; /* in mode 0, the first of several */
        void *functions;               /* a search tree, by name */
        aclrtOpExceptionCallback callback;
        void *callback_data;

        /* After the unload. */
        struct aicpu_link in_unloaded;
        struct aicpu_point *pending;
        size_t pending_count;
    } own;
};

static const struct aicpu_table_kind binary_kind = {
    .noun = "binary",
    .maker = "aclrtBinaryLoadFromFile",
    .tag = 0xB1,
    .size = sizeof(struct aicpu_binary),
};

static const struct aicpu_table_kind function_kind = {
    .noun = "function",
    .maker = "aclrtBinaryGetFunction",
    .tag = 0xB2,
    .size = sizeof(struct aicpu_binary_function),
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct aicpu_table binaries = AICPU_TABLE_INITIALIZER(&binary_kind);
struct aicpu_table aicpu_binary_functions = AICPU_TABLE_INITIALIZER(&function_kind);
static struct aicpu_link unloaded = LIST_INITIALIZER(unloaded);

static aclError unlock(aclError result)
{
    pthread_mutex_unlock(&lock);
    return result;
}

/* Takes the lock if it succeeds. */
static aclError lock_binary(void *handle, struct aicpu_binary **binary)
{
    pthread_mutex_lock(&lock);
    *binary = (struct aicpu_binary *)aicpu_table_find(&binaries, handle);
    if (*binary)
        return ACL_SUCCESS;
    pthread_mutex_unlock(&lock);
    return aicpu_table_refuse(&binaries, handle);
}

static void release_function(void *function)
{
    aicpu_table_give_back(&aicpu_binary_functions, function);
}

static void release(struct aicpu_binary *binary)
{
    tdestroy(binary->own.functions, release_function);
    if (binary->own.library && binary->own.mode != AICPU_INSTALLED_LIBRARIES)
        aicpu_library_close(binary->own.library);
    aicpu_manifest_free(&binary->own.manifest);
    free(binary->own.pending);
    binary->own = (struct contents){ 0 };
    aicpu_table_give_back(&binaries, &binary->object);
}

static void release_unused(void)
{
    list_for_each(link, &unloaded) {
        struct aicpu_binary *binary = container_of(link, struct aicpu_binary, own.in_unloaded);
        struct contents *own = &binary->own;
        while (own->pending_count && aicpu_point_is_reached(own->pending[own->pending_count - 1]))
            own->pending_count--;
        if (!own->pending_count) {
            list_remove(link);
            release(binary);
        }
    }
}

/* Takes the lock if it succeeds. */
static aclError begin_load(enum aicpu_binary_mode mode, int device, struct aicpu_binary **binary)
{
    *binary = (struct aicpu_binary *)aicpu_table_take(&binaries);
    if (!*binary)
        return aicpu_fail_no_memory("a binary");
    pthread_mutex_lock(&lock);
    release_unused();
    (*binary)->own =
        (struct contents){ .mode = mode, .device = device, .context = aicpu_thread.context };
    return ACL_SUCCESS;
}

static aclError end_load(struct aicpu_binary *binary, aclError error, void **handle)
{
    if (error)
        release(binary);
    else
        *handle = aicpu_table_publish(&binaries, &binary->object);
    return unlock(error);
}

static aclError need_library(struct contents *own)
{
    if (own->library)
        return ACL_SUCCESS;
    struct aicpu_library_file file;
    AICPU_TRY(own->mode == AICPU_NAMESAKE_LIBRARY
                  ? aicpu_manifest_find_namesake(&own->manifest, &file)
                  : aicpu_manifest_find_any_library(&own->manifest, &file));
    return aicpu_library_open(&file, own->manifest.folder, &own->library);
}

static aclError open_core_binary(struct contents *own, const char *path)
{
    /* dlopen would look for a name without a slash in the system's folders. */
    struct aicpu_library_file file;
    aicpu_file_on_disk(&file, path);
    file.is_core_binary = true;
    if (!realpath(path, file.path))
        return aicpu_fail(ACL_ERROR_INVALID_FILE, "cannot read %s: %s", path, strerror(errno));
    AICPU_TRY(aicpu_library_open(&file, NULL, &own->library));
    return aicpu_core_binary_check(own->library, path);
}

aclError aicpu_binary_load_file(const char *path, enum aicpu_binary_mode mode, bool is_lazy,
                                void **binary)
{
    struct aicpu_binary *fresh;
    AICPU_TRY(begin_load(mode, AICPU_ANY_DEVICE, &fresh));
    if (mode == AICPU_CORE_BINARY)
        return end_load(fresh, open_core_binary(&fresh->own, path), binary);
    aclError error = aicpu_manifest_read(&fresh->own.manifest, path);
    if (!error && !is_lazy)
        error = need_library(&fresh->own);
    return end_load(fresh, error, binary);
}

aclError aicpu_binary_load_bytes(const void *data, size_t size, enum aicpu_binary_mode mode,
                                 int device, void **binary)
{
    struct aicpu_binary *fresh;
    AICPU_TRY(begin_load(mode, device, &fresh));
    const bool is_core_binary = mode == AICPU_CORE_BINARY;
    aclError error = aicpu_library_open_bytes(data, size, is_core_binary, &fresh->own.library);
    if (!error && is_core_binary)
        error = aicpu_core_binary_check(fresh->own.library, "the data");
    return end_load(fresh, error, binary);
}

static void revoke_function(const void *node, VISIT visit, void *is_in_graph)
{
    struct aicpu_binary_function *function = *(struct aicpu_binary_function *const *)node;
    if (visit != postorder && visit != leaf)
        return;
    aicpu_table_revoke(&function->object, aicpu_handle_of(&function->object));
    /* Pairs with the launch that was captured, which the program has ordered before the unload. */
    *(bool *)is_in_graph |= function->is_in_graph;
}

static void warn_if_context_differs(void *loader)
{
    const struct aicpu_site *site = aicpu_site_of_call();
    if (loader != aicpu_thread.context && aicpu_table_find(&aicpu_contexts, loader) &&
        aicpu_site_claim_report(site))
        aicpu_log_warning("binary",
                          "this binary was loaded in another context, so the device may fail to "
                          "free it; make that context current first\n  unloaded at %s",
                          aicpu_site_place(site));
}

aclError aicpu_binary_unload(void *binary)
{
    struct aicpu_binary *found;
    AICPU_TRY(lock_binary(binary, &found));
    struct contents *own = &found->own;
    if (!aicpu_streams_pending(&own->pending, &own->pending_count))
        return unlock(aicpu_fail_no_memory("the list of streams"));
    warn_if_context_differs(own->context);
    aicpu_table_revoke(&found->object, binary);
    bool is_in_graph = false;
    twalk_r(own->functions, revoke_function, &is_in_graph);
    /* A graph may be replayed at any time, so what it launches stays for good. */
    if (!is_in_graph)
        list_append(&unloaded, &own->in_unloaded);
    release_unused();
    return unlock(ACL_SUCCESS);
}

static int compare_functions(const void *left, const void *right)
{
    return strcmp(((const struct aicpu_binary_function *)left)->identity->name,
                  ((const struct aicpu_binary_function *)right)->identity->name);
}

static struct aicpu_binary_function *find_function(const struct contents *own, const char *kernel)
{
    const struct aicpu_binary_function wanted = { .identity =
                                                      &(struct aicpu_site){ .name = kernel } };
    struct aicpu_binary_function *const *node = tfind(&wanted, &own->functions, compare_functions);
    return node ? *node : NULL;
}

static aclError add_function(struct aicpu_binary *binary, const struct aicpu_site *wanted,
                             struct aicpu_entry_point entry, void **handle)
{
    const struct aicpu_site *identity;
    AICPU_TRY(aicpu_site_intern(wanted, &identity));
    struct aicpu_binary_function *function =
        (struct aicpu_binary_function *)aicpu_table_take(&aicpu_binary_functions);
    if (!function)
        return aicpu_fail_no_memory("a function");
    function->binary = binary;
    function->binary_handle = aicpu_handle_of(&binary->object);
    function->entry = entry;
    function->identity = identity;
    function->latest_site = identity;
    function->device = binary->own.device;
    if (!tsearch(function, &binary->own.functions, compare_functions)) {
        release_function(function);
        return aicpu_fail_no_memory("a function");
    }
    *handle = aicpu_table_publish(&aicpu_binary_functions, &function->object);
    return ACL_SUCCESS;
}

static aclError add_cpu_function(struct aicpu_binary *binary, const char *kernel,
                                 struct aicpu_entry_point entry, void **handle)
{
    struct aicpu_site wanted = { .name = kernel, .file = "" };
    AICPU_TRY(aicpu_thunk_for_buffer(
        entry.trampoline ? AICPU_TRAMPOLINE_BUFFER : AICPU_DIRECT_BUFFER, &wanted.thunk));
    return add_function(binary, &wanted, entry, handle);
}

static aclError add_core_function(struct aicpu_binary *binary, const char *kernel, void **handle)
{
    struct aicpu_kernel_call call;
    AICPU_TRY(aicpu_core_kernel_find(binary->own.library, kernel, &call));
    const struct aicpu_site wanted = {
        .name = kernel, .file = "", .thunk = call.site->thunk, .engine = call.site->engine
    };
    return add_function(binary, &wanted,
                        (struct aicpu_entry_point){ call.function, call.trampoline }, handle);
}

static aclError find_entry(struct contents *own, const char *kernel,
                           struct aicpu_entry_point *entry)
{
    if (own->mode == AICPU_LIBRARY_IN_MEMORY)
        return aicpu_fail(ACL_ERROR_RT_KERNEL_LOOKUP,
                          "the binary has no kernel named %s; it was loaded from memory, so name "
                          "each kernel with aclrtRegisterCpuFunc first",
                          kernel);
    const char *symbol;
    AICPU_TRY(aicpu_manifest_find_symbol(&own->manifest, kernel, &symbol));
    if (own->mode == AICPU_NAMESAKE_LIBRARY) {
        AICPU_TRY(need_library(own));
        return aicpu_library_find_function(own->library, symbol, entry);
    }
    struct aicpu_library_file file;
    struct aicpu_library *library;
    AICPU_TRY(aicpu_manifest_find_library(&own->manifest, kernel, &file));
    AICPU_TRY(aicpu_library_open(&file, own->manifest.folder, &library));
    return aicpu_library_find_function(library, symbol, entry);
}

static aclError get_function(struct aicpu_binary *binary, const char *kernel, void **handle)
{
    const struct aicpu_binary_function *known = find_function(&binary->own, kernel);
    if (known) {
        *handle = aicpu_handle_of(&known->object);
        return ACL_SUCCESS;
    }
    if (binary->own.mode == AICPU_CORE_BINARY)
        return add_core_function(binary, kernel, handle);
    struct aicpu_entry_point entry;
    AICPU_TRY(find_entry(&binary->own, kernel, &entry));
    return add_cpu_function(binary, kernel, entry, handle);
}

aclError aicpu_binary_get_function(void *binary, const char *kernel, void **function)
{
    struct aicpu_binary *found;
    AICPU_TRY(lock_binary(binary, &found));
    return unlock(get_function(found, kernel, function));
}

static aclError register_function(struct aicpu_binary *binary, const char *symbol,
                                  const char *kernel, void **handle)
{
    if (binary->own.mode == AICPU_CORE_BINARY)
        return aicpu_fail(ACL_ERROR_RT_PARAM_INVALID,
                          "this is an AI Core binary, whose kernels have names already; call "
                          "aclrtBinaryGetFunction");
    struct aicpu_entry_point entry;
    AICPU_TRY(need_library(&binary->own));
    AICPU_TRY(aicpu_library_find_function(binary->own.library, symbol, &entry));
    const struct aicpu_binary_function *known = find_function(&binary->own, kernel);
    if (!known)
        return add_cpu_function(binary, kernel, entry, handle);
    if (known->entry.function != entry.function)
        return aicpu_fail(ACL_ERROR_RT_KERNEL_DUPLICATE,
                          "the binary has a kernel named %s already, which is not %s; choose "
                          "another name",
                          kernel, symbol);
    *handle = aicpu_handle_of(&known->object);
    return ACL_SUCCESS;
}

aclError aicpu_binary_register_function(void *binary, const char *symbol, const char *kernel,
                                        void **function)
{
    struct aicpu_binary *found;
    AICPU_TRY(lock_binary(binary, &found));
    return unlock(register_function(found, symbol, kernel, function));
}

/* The failed task is still pending, so its binary has not been released. */
static void call_binarys_callback(aclrtExceptionInfo *info)
{
    const struct aicpu_binary_function *function = (const void *)info->failure.function;
    if (!function)
        return;
    pthread_mutex_lock(&lock);
    const aclrtOpExceptionCallback callback = function->binary->own.callback;
    void *data = function->binary->own.callback_data;
    pthread_mutex_unlock(&lock);
    if (callback)
        callback(info, data);
}

aclError aicpu_binary_set_callback(void *binary, aclrtOpExceptionCallback callback, void *data)
{
    AICPU_TRY(aicpu_exception_callback_add(call_binarys_callback));
    struct aicpu_binary *found;
    AICPU_TRY(lock_binary(binary, &found));
    found->own.callback = callback;
    found->own.callback_data = data;
    return unlock(ACL_SUCCESS);
}

aclError aicpu_binary_install_library(const struct aicpu_library_file *file, const char *folder)
{
    pthread_mutex_lock(&lock);
    return unlock(aicpu_library_open(file, folder, &(struct aicpu_library *){ NULL }));
}
