/* operator_services.c: fills in the table of core/operator_services.h. */
#include "core/operator_services.h"

#include "binary/operator_package.h"
#include "core/fault/guarded_run.h"
#include "device/format.h"
#include "launch/validate.h"

static void begin_call(const char *name, const void *caller)
{
    aicpu_thread.call = name;
    aicpu_thread.caller = caller;
}

static bool host_run(const struct aicpu_host_call *call)
{
    if (aicpu_thread.run)
        return aicpu_host_run(call);
    begin_call(call->name, call->caller);
    const bool has_succeeded = aicpu_init() == ACL_SUCCESS && aicpu_host_run(call);
    /* The name belongs to the caller, who may free it. */
    begin_call("RunCpuKernel", call->caller);
    return has_succeeded;
}

static size_t format_values(char *bytes, size_t capacity, const char *format,
                            const struct aicpu_abi_value *values, unsigned count)
{
    struct aicpu_text text = { .bytes = bytes, .capacity = capacity };
    aicpu_format(&text, format, values, count);
    bytes[text.length < capacity ? text.length : capacity - 1] = '\0';
    return text.length;
}

/* AICPU_CHECK loads the checker at the start, which has to come before the library. */
static aclError load_package(const char *type, void (*announce)(const char *path))
{
    AICPU_TRY(aicpu_init());
    return aicpu_operator_package_load(type, announce);
}

static aclError find_thunk(const struct aicpu_thunk **thunk)
{
    static _Atomic(const struct aicpu_thunk *) prepared;
    /* Acquire: pairs with the release below. */
    *thunk = atomic_load_explicit(&prepared, memory_order_acquire);
    if (!*thunk) {
        AICPU_TRY(aicpu_thunk_for_buffer(AICPU_TRAMPOLINE_BUFFER, thunk));
        atomic_store_explicit(&prepared, *thunk, memory_order_release);
    }
    return ACL_SUCCESS;
}

static aclError launch(const char *name, aicpu_operator_entry *entry, aicpu_function code,
                       aclrtStream stream, const void *args, size_t size)
{
    AICPU_TRY(aicpu_enter(aicpu_thread.call, aicpu_thread.caller, AICPU_REFUSED));
    struct aicpu_site wanted = { .name = name, .file = "", .caller = aicpu_thread.caller };
    AICPU_TRY(find_thunk(&wanted.thunk));
    struct aicpu_kernel_call call = { .trampoline = (aicpu_function)entry, .function = code };
    AICPU_TRY(aicpu_site_intern(&wanted, &call.site));
    return aicpu_launch_buffer(&call, 1, stream, args, size);
}

const struct aicpu_operator_services aicpu_operator_services = {
    .observers = &aicpu_observers,
    .host_run = host_run,
    .parallel_for = aicpu_parallel_for,
    .format = format_values,
    .run_mark_failed = aicpu_run_mark_failed,
    .copy_guarded = aicpu_copy_guarded,
    .begin_call = begin_call,
    .error_record = aicpu_error_record,
    .error_latest = aicpu_error_latest,
    .operator_package_load = load_package,
    .launch = launch,
    .table_take = aicpu_table_take,
    .table_publish = aicpu_table_publish,
    .table_revoke = aicpu_table_revoke,
    .table_give_back = aicpu_table_give_back,
};
