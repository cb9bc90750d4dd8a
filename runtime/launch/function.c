/* function.c: the aclrtLaunchKernel functions, which launch a function of a binary. They differ
 * only in how they are given the arguments. */
#include <dlfcn.h>
#include <stdlib.h>

#include "binary/arg_block.h"
#include "binary/arg_table.h"
#include "binary/binary.h"
#include "core/memory/memory.h"
#include "core/state/observer.h"
#include "core/tasks/watchdog.h"
#include "launch/validate.h"

struct request {
    struct aicpu_kernel_call call;
    struct aicpu_launch_options options;
    struct aicpu_stream *stream;
};

static aclError check_switch(const char *name, uint32_t value)
{
    return value <= 1
               ? ACL_SUCCESS
               : aicpu_fail(ACL_ERROR_RT_PARAM_INVALID, "%s is %u; it must be 0 or 1", name, value);
}

/* Only the time limits have an effect. The rest tunes the hardware, or is for tools that we lack.
 */
static aclError read_attribute(const aclrtLaunchKernelAttr *attribute, int64_t *time_limit)
{
    const aclrtLaunchKernelAttrValue *value = &attribute->value;
    switch (attribute->id) {
    case ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT:
        *time_limit = aicpu_time_limit_of(value->timeout * (uint64_t)(AICPU_SECOND / AICPU_US));
        return ACL_SUCCESS;
    case ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US:
        *time_limit = aicpu_time_limit_of((uint64_t)value->timeoutUs.timeoutHigh << 32 |
                                          value->timeoutUs.timeoutLow);
        return ACL_SUCCESS;
    case ACL_RT_LAUNCH_KERNEL_ATTR_SCHEM_MODE:
        return check_switch("schemMode", value->schemMode);
    case ACL_RT_LAUNCH_KERNEL_ATTR_ENGINE_TYPE:
        return check_switch("engineType", value->engineType);
    case ACL_RT_LAUNCH_KERNEL_ATTR_BLOCK_TASK_PREFETCH:
        return check_switch("isBlockTaskPrefetch", value->isBlockTaskPrefetch);
    case ACL_RT_LAUNCH_KERNEL_ATTR_DATA_DUMP:
        return check_switch("isDataDump", value->isDataDump);
    case ACL_RT_LAUNCH_KERNEL_ATTR_ENABLE_PROFILING:
        return check_switch("enableProfiling", value->enableProfiling);
    case ACL_RT_LAUNCH_KERNEL_ATTR_DYN_UBUF_SIZE:
    case ACL_RT_LAUNCH_KERNEL_ATTR_BLOCKDIM_OFFSET:
        return ACL_SUCCESS;
    default:
        return aicpu_fail(ACL_ERROR_RT_PARAM_INVALID,
                          "%d is no attribute; pass one of the ACL_RT_LAUNCH_KERNEL_ATTR_ values",
                          (int)attribute->id);
    }
}

static aclError read_config(const aclrtLaunchKernelCfg *config, int64_t *time_limit)
{
    bool has_seconds = false;
    bool has_microseconds = false;
    for (size_t i = 0; i < config->numAttrs; i++) {
        AICPU_NEED(config->attrs);
        AICPU_TRY(read_attribute(&config->attrs[i], time_limit));
        has_seconds |= config->attrs[i].id == ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT;
        has_microseconds |= config->attrs[i].id == ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US;
    }
    if (has_seconds && has_microseconds)
        return aicpu_fail(ACL_ERROR_RT_PARAM_INVALID,
                          "the launch has both timeout and timeoutUs; give only one");
    if (*time_limit)
        aicpu_watchdog_expect_limit(*time_limit);
    return ACL_SUCCESS;
}

static aclError find_site(struct aicpu_binary_function *function, const struct aicpu_site **site)
{
    /* Acquire: pairs with the release below. */
    *site = atomic_load_explicit(&function->latest_site, memory_order_acquire);
    if (__builtin_expect((*site)->caller == aicpu_thread.caller, 1))
        return ACL_SUCCESS;
    const struct aicpu_site wanted = { .name = function->identity->name,
                                       .file = "",
                                       .thunk = function->identity->thunk,
                                       .engine = function->identity->engine,
                                       .caller = aicpu_thread.caller,
                                       .function = &function->object };
    AICPU_TRY(aicpu_site_intern(&wanted, site));
    atomic_store_explicit(&function->latest_site, *site, memory_order_release);
    return ACL_SUCCESS;
}

static aclError begin(struct request *request, aclrtFuncHandle handle, uint32_t blocks,
                      aclrtStream stream, const aclrtLaunchKernelCfg *config)
{
    struct aicpu_binary_function *function;
    AICPU_TRY(aicpu_need_function(handle, &function));
    request->call = (struct aicpu_kernel_call){ .trampoline = function->entry.trampoline,
                                                .function = function->entry.function };
    request->options = (struct aicpu_launch_options){ 0 };
    AICPU_TRY(aicpu_launch_begin(&request->call, blocks, stream, &request->stream));
    if (function->device != AICPU_ANY_DEVICE && function->device != request->stream->device)
        return aicpu_fail(ACL_ERROR_RT_INVALID_DEVICE_FUNCTION,
                          "%s was loaded on device %d, but this stream is on device %d; call "
                          "aclrtBinaryLoadFromData once for each device",
                          function->identity->name, function->device, request->stream->device);
    if (config)
        AICPU_TRY(read_config(config, &request->options.time_limit));
    /* Pairs with aicpu_binary_unload(). */
    if (aicpu_captures_exist() && request->stream->sink)
        function->is_in_graph = true;
    return find_site(function, &request->call.site);
}

static aclError submit(struct request *request, const void *args, size_t size)
{
    struct aicpu_launch_options *options = &request->options;
    const bool is_limited =
        request->call.site->engine && aicpu_launch_limit_cores(options, request->stream);
    if (is_limited || options->time_limit || options->device_args || options->placeholder_count)
        request->call.options = options;
    return aicpu_kernel_submit_buffer(request->stream, &request->call, args, size);
}

static aclError submit_block(struct request *request, struct aicpu_arg_block *block)
{
    request->call.placeholders = block->placeholders;
    const aclError error = submit(request, block->bytes, block->size);
    free(block->bytes);
    return error;
}

static aclError submit_list(struct request *request, const struct aicpu_arg_list *list)
{
    request->options.placeholder_count = list->placeholder_count;
    if (request->call.site->engine) {
        struct aicpu_arg_block block;
        AICPU_TRY(aicpu_arg_block_from_list(&block, request->call.site, list));
        return submit_block(request, &block);
    }
    request->call.placeholders = list->placeholders;
    char *flat;
    AICPU_TRY(aicpu_arg_list_flatten(list, &flat));
    const aclError error = submit(request, flat, list->size);
    if (flat != list->bytes)
        free(flat);
    return error;
}

/* An AI CPU kernel takes a block of any size, and its signature's size is 0. */
static aclError check_block(const struct request *request, const void *args, size_t size)
{
    AICPU_TRY(aicpu_launch_check_args(args, size));
    return aicpu_arg_block_check_size(request->call.site, size);
}

static aclError check_device_args(const void *args, size_t size, int device)
{
    AICPU_OBSERVE(range_named, args, size, false);
    const struct aicpu_allocation found = aicpu_memory_find(args);
    if (found.kind != AICPU_ON_DEVICE && !aicpu_memory_is_mapped(args))
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the arguments at %p are not in device memory; copy them there, or use "
                          "aclrtLaunchKernelWithHostArgs",
                          args);
    if (found.kind == AICPU_ON_DEVICE && found.device != device)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the arguments are on device %d, but this stream is on device %d; "
                          "allocate them there",
                          found.device, device);
    if (size > found.padded - (size_t)((const char *)args - found.start))
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the %zu bytes of arguments pass the end of an allocation of %zu bytes; "
                          "allocate more, or lower the size",
                          size, found.size);
    return ACL_SUCCESS;
}

static aclError launch_with_device_args(aclrtFuncHandle function, uint32_t blocks, const void *args,
                                        size_t size, const aclrtLaunchKernelCfg *config,
                                        aclrtStream stream)
{
    struct request request;
    AICPU_TRY(begin(&request, function, blocks, stream, config));
    AICPU_TRY(check_block(&request, args, size));
    if (args)
        AICPU_TRY(check_device_args(args, size, request.stream->device));
    request.options.device_args = args;
    request.options.device_args_size = (uint32_t)size;
    return submit(&request, NULL, 0);
}

aclError aclrtLaunchKernel(aclrtFuncHandle function, uint32_t blocks, const void *args, size_t size,
                           aclrtStream stream)
{
    AICPU_ENTER();
    return launch_with_device_args(function, blocks, args, size, NULL, stream);
}

aclError aclrtLaunchKernelV2(aclrtFuncHandle function, uint32_t blocks, const void *args,
                             size_t size, aclrtLaunchKernelCfg *config, aclrtStream stream)
{
    AICPU_ENTER();
    return launch_with_device_args(function, blocks, args, size, config, stream);
}

aclError aclrtLaunchKernelWithConfig(aclrtFuncHandle function, uint32_t blocks, aclrtStream stream,
                                     aclrtLaunchKernelCfg *config, aclrtArgsHandle args,
                                     void *reserved)
{
    AICPU_ENTER();
    if (reserved)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the last argument is reserved; pass NULL");
    struct request request;
    AICPU_TRY(begin(&request, function, blocks, stream, config));
    struct aicpu_arg_list *list;
    AICPU_TRY(aicpu_need_arg_list(args, &list));
    if (!list->is_final)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the argument list is not final; call aclrtKernelArgsFinalize after the "
                          "last append, and again after each update");
    const aclError error = submit_list(&request, list);
    aicpu_arg_table_note_launch(list);
    return error;
}

static aclError check_placeholders(const aclrtPlaceHolderInfo *placeholders, size_t count,
                                   size_t size)
{
    if (count > size / sizeof(void *))
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%zu placeholders do not fit in %zu bytes of arguments; check the count",
                          count, size);
    for (size_t i = 0; i < count; i++) {
        AICPU_NEED(placeholders);
        if (placeholders[i].addrOffset > size - sizeof(void *) || placeholders[i].dataOffset > size)
            return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                              "placeholder %zu has its pointer at offset %u and its data at %u, "
                              "but the arguments end at %zu; their size must include both",
                              i, placeholders[i].addrOffset, placeholders[i].dataOffset, size);
    }
    return ACL_SUCCESS;
}

aclError aclrtLaunchKernelWithHostArgs(aclrtFuncHandle function, uint32_t blocks,
                                       aclrtStream stream, aclrtLaunchKernelCfg *config, void *args,
                                       size_t size, aclrtPlaceHolderInfo *placeholders,
                                       size_t placeholder_count)
{
    AICPU_ENTER();
    struct request request;
    AICPU_TRY(begin(&request, function, blocks, stream, config));
    AICPU_TRY(check_block(&request, args, size));
    AICPU_TRY(check_placeholders(placeholders, placeholder_count, size));
    request.options.placeholder_count = (uint32_t)placeholder_count;
    request.call.placeholders = placeholders;
    return submit(&request, args, size);
}

aclError aclrtLaunchKernelWithArgsArray(void *function, uint32_t blocks, aclrtStream stream,
                                        aclrtLaunchKernelCfg *config, void **args)
{
    AICPU_ENTER();
    Dl_info module;
    if (!aicpu_table_find(&aicpu_binary_functions, function) && dladdr(function, &module))
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                          "aicpu cannot launch a __global__ function by its address; use <<<>>>, "
                          "or pass a handle from aclrtBinaryGetFunction");
    struct request request;
    AICPU_TRY(begin(&request, function, blocks, stream, config));
    if (request.call.site->engine) {
        struct aicpu_arg_block block;
        AICPU_TRY(aicpu_arg_block_from_array(&block, request.call.site, args));
        return submit_block(&request, &block);
    }
    AICPU_NEED(args);
    if (!args[0] || !aicpu_copy_guarded(&request.options.device_args, args[0], sizeof(void *)))
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "args[0] cannot be read; it must be the address of the kernel's one "
                          "argument, which is a pointer");
    return submit(&request, NULL, 0);
}
