/* load.c: the public functions that load a binary, and that find its functions. */

#include "acl/entry.h"
#include "binary/binary.h"
#include "core/base/log.h"
#include "core/state/settings.h"

struct load_options {
    bool has_mode;
    int32_t mode;
    bool is_lazy;
    bool has_magic;
    uint32_t magic;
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
    case ACL_RT_BINARY_LOAD_OPT_MAGIC:
        result->has_magic = true;
        result->magic = option->value.magic;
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

static aclError read_options(const aclrtBinaryLoadOptions *options, struct load_options *result)
{
    *result = (struct load_options){ .mode = AICPU_CORE_BINARY };
    for (size_t i = 0; options && i < options->numOpt; i++) {
        AICPU_NEED(options->options);
        AICPU_TRY(read_option(&options->options[i], result));
    }
    /* The magic names a kind of AI Core. Each kernel here knows its own, so it is only checked. */
    if (!result->has_mode && result->has_magic && result->magic != ACL_RT_BINARY_MAGIC_ELF_AICORE &&
        result->magic != ACL_RT_BINARY_MAGIC_ELF_VECTOR_CORE &&
        result->magic != ACL_RT_BINARY_MAGIC_ELF_CUBE_CORE)
        return aicpu_fail(ACL_ERROR_RT_PARAM_INVALID,
                          "the magic is %#x; pass one of the ACL_RT_BINARY_MAGIC_ELF_ values",
                          result->magic);
    return ACL_SUCCESS;
}

/* A file that is right for the device may be wrong or missing here, and most programs print only
 * the error's code. So the message is printed, unless AICPU_STRICT has done that. */
static aclError tell_of_bad_file(aclError error)
{
    const bool is_about_file = error == ACL_ERROR_INVALID_FILE || error == ACL_ERROR_PARSE_FILE ||
                               error == ACL_ERROR_RT_FILE_OPEN ||
                               error == ACL_ERROR_RT_SYMBOL_NOT_FOUND;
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
    AICPU_TRY(read_options(options, &given));
    if (given.has_mode && given.mode != AICPU_INSTALLED_LIBRARIES &&
        given.mode != AICPU_NAMESAKE_LIBRARY)
        return aicpu_fail(ACL_ERROR_RT_PARAM_INVALID,
                          "cpuKernelMode is %d; a JSON file is loaded in mode 0 or 1", given.mode);
    return tell_of_bad_file(
        aicpu_binary_load_file(path, (enum aicpu_binary_mode)given.mode, given.is_lazy, binary));
}

static aclError load_bytes(const void *data, size_t length, const aclrtBinaryLoadOptions *options,
                           aclrtBinHandle *binary)
{
    AICPU_NEED(data);
    AICPU_NEED(binary);
    if (!length)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "the length is 0; pass the library's size");
    struct aicpu_context *context;
    AICPU_TRY(aicpu_need_context(&context));
    struct load_options given;
    AICPU_TRY(read_options(options, &given));
    if (given.has_mode && given.mode != AICPU_LIBRARY_IN_MEMORY)
        return aicpu_fail(ACL_ERROR_RT_PARAM_INVALID,
                          "cpuKernelMode is %d; a library in memory is loaded in mode 2",
                          given.mode);
    return tell_of_bad_file(aicpu_binary_load_bytes(
        data, length, (enum aicpu_binary_mode)given.mode, context->device, binary));
}

aclError aclrtBinaryLoadFromData(const void *data, size_t length,
                                 const aclrtBinaryLoadOptions *options, aclrtBinHandle *binary)
{
    AICPU_ENTER();
    return load_bytes(data, length, options, binary);
}

/* An aclrtBinary only says where the program keeps the bytes of an AI Core binary. */
struct description {
    struct aicpu_object object;
    const void *data;
    size_t length;
};

static const struct aicpu_table_kind description_kind = {
    .noun = "aclrtBinary",
    .maker = "aclrtCreateBinary",
    .tag = 0xB5,
    .size = sizeof(struct description),
};

static struct aicpu_table descriptions = AICPU_TABLE_INITIALIZER(&description_kind);

aclrtBinary aclrtCreateBinary(const void *data, size_t length)
{
    struct description *description = (struct description *)aicpu_table_take(&descriptions);
    if (!description)
        return NULL;
    description->data = data;
    description->length = length;
    return aicpu_table_publish(&descriptions, &description->object);
}

aclError aclrtDestroyBinary(aclrtBinary description)
{
    AICPU_ENTER_ANYWHERE();
    struct aicpu_object *found = aicpu_table_find(&descriptions, description);
    if (!found || !aicpu_table_revoke(found, description))
        return aicpu_table_refuse(&descriptions, description);
    aicpu_table_give_back(&descriptions, found);
    return ACL_SUCCESS;
}

aclError aclrtBinaryLoad(aclrtBinary description, aclrtBinHandle *binary)
{
    AICPU_ENTER();
    const struct description *found = (void *)aicpu_table_find(&descriptions, description);
    if (!found)
        return aicpu_table_refuse(&descriptions, description);
    return load_bytes(found->data, found->length, NULL, binary);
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
