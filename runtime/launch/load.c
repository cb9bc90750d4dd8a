/* load.c: the public functions that load a binary, and that find and describe its functions. */
#include <string.h>

#include "acl/entry.h"
#include "binary/binary.h"
#include "core/base/log.h"
#include "core/state/settings.h"

struct load_options {
    bool has_mode;
    int32_t mode;
    bool is_lazy;
};

static aclError read_option(const aclrtBinaryLoadOption *option, struct load_options *result)
{
    switch (option->type) {
    case ACL_RT_BINARY_LOAD_OPT_LAZY_LOAD:
        result->is_lazy = option->value.isLazyLoad;
        return option->value.isLazyLoad <= 1
                   ? ACL_SUCCESS
                   : aicpu_fail(ACL_ERROR_RT_PARAM_INVALID, "isLazyLoad is %u; it must be 0 or 1",
                                option->value.isLazyLoad);
    case ACL_RT_BINARY_LOAD_OPT_MAGIC: /* it says which AI Core, so it means nothing here */
        return ACL_SUCCESS;
    case ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE:
        result->has_mode = true;
        result->mode = option->value.cpuKernelMode;
        return ACL_SUCCESS;
    default:
        return aicpu_fail(ACL_ERROR_RT_PARAM_INVALID,
                          "%d is no option; pass one of the ACL_RT_BINARY_LOAD_OPT_ values",
                          (int)option->type);
    }
}

static aclError read_options(const aclrtBinaryLoadOptions *options, const char *name,
                             struct load_options *result)
{
    *result = (struct load_options){ 0 };
    for (size_t i = 0; options && i < options->numOpt; i++) {
        AICPU_NEED(options->options);
        AICPU_TRY(read_option(&options->options[i], result));
    }
    if (!result->has_mode)
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                          "%s would be loaded as an AI Core binary, which aicpu does not support; "
                          "for AI CPU kernels, pass ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE",
                          name);
    return ACL_SUCCESS;
}

/* A file that is right for the device may be wrong or missing here, and most programs print only
 * the error's code. So the message is printed, unless AICPU_STRICT has done that. */
static aclError tell_of_bad_file(aclError error)
{
    const bool is_about_file = error == ACL_ERROR_INVALID_FILE || error == ACL_ERROR_PARSE_FILE ||
                               error == ACL_ERROR_RT_FILE_OPEN ||
                               error == ACL_ERROR_RT_SYMBOL_NOT_FOUND ||
                               error == ACL_ERROR_RT_FEATURE_NOT_SUPPORT;
    if (is_about_file && !aicpu_settings_are_strict())
        aicpu_log_error("binary", "%s", aicpu_error_latest());
    return error;
}

aclError aclrtBinaryLoadFromFile(const char *path, aclrtBinaryLoadOptions *options,
                                 aclrtBinHandle *binary)
{
    AICPU_ENTER();
    AICPU_NEED(path);
    AICPU_NEED(binary);
    AICPU_TRY(aicpu_init());
    struct load_options given;
    AICPU_TRY(tell_of_bad_file(read_options(options, path, &given)));
    if (given.mode != AICPU_INSTALLED_LIBRARIES && given.mode != AICPU_NAMESAKE_LIBRARY)
        return aicpu_fail(ACL_ERROR_RT_PARAM_INVALID,
                          "cpuKernelMode is %d; a JSON file is loaded in mode 0 or 1", given.mode);
    return tell_of_bad_file(
        aicpu_binary_load_file(path, (enum aicpu_binary_mode)given.mode, given.is_lazy, binary));
}

aclError aclrtBinaryLoadFromData(const void *data, size_t length,
                                 const aclrtBinaryLoadOptions *options, aclrtBinHandle *binary)
{
    AICPU_ENTER();
    AICPU_NEED(data);
    AICPU_NEED(binary);
    if (!length)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the length is 0; pass the library's size");
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    struct load_options given;
    AICPU_TRY(tell_of_bad_file(read_options(options, "the data", &given)));
    if (given.mode != AICPU_LIBRARY_IN_MEMORY)
        return aicpu_fail(ACL_ERROR_RT_PARAM_INVALID,
                          "cpuKernelMode is %d; a library in memory is loaded in mode 2",
                          given.mode);
    return tell_of_bad_file(aicpu_binary_load_bytes(data, length, context->device, binary));
}

aclError aclrtBinaryUnLoad(aclrtBinHandle binary)
{
    AICPU_ENTER();
    return aicpu_binary_unload(binary);
}

aclError aclrtBinaryGetFunction(aclrtBinHandle binary, const char *kernel_name,
                                aclrtFuncHandle *function)
{
    AICPU_ENTER();
    AICPU_NEED(kernel_name);
    AICPU_NEED(function);
    return tell_of_bad_file(aicpu_binary_get_function(binary, kernel_name, function));
}

aclError aclrtRegisterCpuFunc(aclrtBinHandle binary, const char *symbol, const char *kernel_name,
                              aclrtFuncHandle *function)
{
    AICPU_ENTER();
    AICPU_NEED(symbol);
    AICPU_NEED(kernel_name);
    AICPU_NEED(function);
    if (!*symbol || !*kernel_name)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "a name is empty; pass the function's symbol, and a name for the kernel");
    return tell_of_bad_file(aicpu_binary_register_function(binary, symbol, kernel_name, function));
}

aclError aclrtBinarySetExceptionCallback(aclrtBinHandle binary, aclrtOpExceptionCallback callback,
                                         void *data)
{
    AICPU_ENTER();
    AICPU_NEED(callback);
    return aicpu_binary_set_callback(binary, callback, data);
}

aclError aclrtGetFunctionName(aclrtFuncHandle function, uint32_t capacity, char *name)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(name);
    struct aicpu_binary_function *found;
    AICPU_TRY(aicpu_need_function(function, &found));
    const size_t size = strlen(found->identity->name) + 1;
    if (size > capacity)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the name takes %zu bytes, but the buffer has %u; pass a larger one",
                          size, capacity);
    memcpy(name, found->identity->name, size);
    return ACL_SUCCESS;
}

aclError aclrtGetFunctionAttribute(aclrtFuncHandle function, aclrtFuncAttribute attribute,
                                   int64_t *value)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(value);
    AICPU_TRY(aicpu_need_function(function, &(struct aicpu_binary_function *){ NULL }));
    if (attribute < ACL_FUNC_ATTR_KERNEL_TYPE || attribute > ACL_FUNC_ATTR_KERNEL_SCHED_MODE)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d is no attribute; pass one of the ACL_FUNC_ATTR_ values",
                          (int)attribute);
    /* An AI CPU kernel needs no AI Core, and is scheduled in the normal mode. */
    *value = attribute == ACL_FUNC_ATTR_KERNEL_TYPE ? ACL_KERNEL_TYPE_AICPU : 0;
    return ACL_SUCCESS;
}

aclError aclrtFunctionGetBinary(aclrtFuncHandle function, aclrtBinHandle *binary)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(binary);
    struct aicpu_binary_function *found;
    AICPU_TRY(aicpu_need_function(function, &found));
    *binary = found->binary_handle;
    return ACL_SUCCESS;
}
