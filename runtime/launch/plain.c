/* plain.c: launching ordinary C functions. */

#include "core/base/intern.h"
#include "launch/validate.h"

struct described {
    struct aicpu_object object;
    aicpu_function function;
    const struct aicpu_site *identity; /* its name and thunk, at no place */
};

static const struct aicpu_table_kind kernel_kind = {
    .noun = "kernel",
    .maker = "aicpu_describe",
    .tag = 0xA4,
    .size = sizeof(struct described),
};

static struct aicpu_table kernels = AICPU_TABLE_INITIALIZER(&kernel_kind);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *by_function;

static aclError buffer_thunk(const struct aicpu_thunk **thunk)
{
    static _Atomic(const struct aicpu_thunk *) prepared;
    /* Acquire: pairs with the release below. */
    *thunk = atomic_load_explicit(&prepared, memory_order_acquire);
    if (!*thunk) {
        AICPU_TRY(aicpu_thunk_for_buffer(AICPU_DIRECT_BUFFER, thunk));
        atomic_store_explicit(&prepared, *thunk, memory_order_release);
    }
    return ACL_SUCCESS;
}

aclError aicpu_launch_at(const char *name, const char *file, uint32_t line,
                         uint32_t (*function)(void *), int64_t blocks, aclrtStream stream,
                         const void *args, size_t size)
{
    AICPU_ENTER_AS("aicpu_launch", AICPU_REFUSED);
    AICPU_NEED(name);
    AICPU_NEED(file);
    struct aicpu_site wanted = { .name = name, .file = file, .line = line };
    AICPU_TRY(buffer_thunk(&wanted.thunk));
    struct aicpu_kernel_call call = { .function = (aicpu_function)function };
    AICPU_TRY(aicpu_site_intern(&wanted, &call.site));
    return aicpu_launch_buffer(&call, blocks, stream, args, size);
}

static int compare_described(const void *left, const void *right)
{
    const struct described *a = left;
    const struct described *b = right;
    if (a->function != b->function)
        return (uintptr_t)a->function < (uintptr_t)b->function ? -1 : 1;
    if (a->identity != b->identity)
        return (uintptr_t)a->identity < (uintptr_t)b->identity ? -1 : 1;
    return 0;
}

/* Returns NULL if memory has run out. Needs the lock. */
static void *find_or_add(const struct described *wanted)
{
    struct described *const *entry = tfind(wanted, &by_function, compare_described);
    if (entry)
        return aicpu_handle_of(&(*entry)->object);
    struct described *added = (struct described *)aicpu_table_take(&kernels);
    if (!added)
        return NULL;
    added->function = wanted->function;
    added->identity = wanted->identity;
    if (aicpu_intern(added, &by_function, compare_described))
        return aicpu_table_publish(&kernels, &added->object);
    aicpu_table_give_back(&kernels, &added->object);
    return NULL;
}

aclError aicpu_describe(aicpu_kernel *kernel, const char *name, aicpu_function function,
                        aicpu_type result, const aicpu_type *params, size_t count)
{
    AICPU_ENTER();
    AICPU_NEED(kernel);
    AICPU_NEED(name);
    AICPU_NEED(function);
    if (count)
        AICPU_NEED(params);
    struct aicpu_site identity = { .name = name, .file = "" };
    AICPU_TRY(aicpu_thunk_for_scalars(result, params, count, &identity.thunk));
    struct described wanted = { .function = function };
    AICPU_TRY(aicpu_site_intern(&identity, &wanted.identity));

    pthread_mutex_lock(&lock);
    void *handle = find_or_add(&wanted);
    pthread_mutex_unlock(&lock);
    if (!handle)
        return aicpu_fail_no_memory("a kernel");
    *kernel = handle;
    return ACL_SUCCESS;
}

aclError aicpu_launch_values_at(const char *file, uint32_t line, aicpu_kernel kernel,
                                int64_t blocks, aclrtStream stream, const void *const *values)
{
    AICPU_ENTER_AS("aicpu_launch_values", AICPU_REFUSED);
    AICPU_NEED(file);
    const struct described *found = (struct described *)aicpu_table_find(&kernels, kernel);
    if (!found)
        return aicpu_table_refuse(&kernels, kernel);
    const struct aicpu_site wanted = {
        .name = found->identity->name, .file = file, .line = line, .thunk = found->identity->thunk
    };
    for (uint32_t i = 0; i < wanted.thunk->signature.count; i++)
        if (!values || !values[i])
            return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                              "values[%" PRIu32 "] is missing; pass the address of each argument",
                              i);

    struct aicpu_kernel_call call = { .function = found->function };
    AICPU_TRY(aicpu_site_intern(&wanted, &call.site));
    struct aicpu_stream *target;
    AICPU_TRY(aicpu_launch_begin(&call, blocks, stream, &target));
    return aicpu_kernel_submit_values(target, &call, values);
}
