/* query.c: the public functions that describe a function of a binary. */
#include <string.h>

#include "acl/entry.h"
#include "binary/binary.h"
#include "binary/core_kernel.h"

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

static aclError get_core_attribute(const struct aicpu_binary_function *function,
                                   aclrtFuncAttribute attribute, int64_t *value)
{
    /* A probe is a run of the kernel, and runs do not nest. */
    if (aicpu_thread.run)
        return aicpu_validate_caller(AICPU_REFUSED);
    struct aicpu_core_demand demand;
    AICPU_TRY(aicpu_core_kernel_probe(function->identity, function->entry, &demand));
    const uint32_t cubes = demand.per_group[AICPU_CUBE_CORE];
    const uint32_t vectors = demand.per_group[AICPU_VECTOR_CORE];
    if (attribute == ACL_FUNC_ATTR_KERNEL_RATIO)
        *value = cubes << 16 | vectors;
    else
        *value = !cubes     ? ACL_KERNEL_TYPE_VECTOR
                 : !vectors ? ACL_KERNEL_TYPE_CUBE
                            : ACL_KERNEL_TYPE_MIX;
    return ACL_SUCCESS;
}

aclError aclrtGetFunctionAttribute(aclrtFuncHandle function, aclrtFuncAttribute attribute,
                                   int64_t *value)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(value);
    struct aicpu_binary_function *found;
    AICPU_TRY(aicpu_need_function(function, &found));
    if (attribute < ACL_FUNC_ATTR_KERNEL_TYPE || attribute > ACL_FUNC_ATTR_KERNEL_SCHED_MODE)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%d is no attribute; pass one of the ACL_FUNC_ATTR_ values",
                          (int)attribute);
    if (found->identity->engine && attribute != ACL_FUNC_ATTR_KERNEL_SCHED_MODE)
        return get_core_attribute(found, attribute, value);
    /* An AI CPU kernel needs no AI Core. Every kernel is scheduled in the normal mode. */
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

static aclError need_signature(const void *function, const struct aicpu_signature **signature)
{
    struct aicpu_binary_function *found;
    AICPU_TRY(aicpu_need_function(function, &found));
    *signature = &found->identity->thunk->signature;
    if (!found->identity->engine)
        return aicpu_fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                          "%s is an AI CPU kernel, whose library does not describe its arguments",
                          found->identity->name);
    return ACL_SUCCESS;
}

aclError aclrtFunctionGetParamCount(const void *function, size_t *count)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(count);
    const struct aicpu_signature *signature;
    AICPU_TRY(need_signature(function, &signature));
    *count = signature->count;
    return ACL_SUCCESS;
}

aclError aclrtFunctionGetParamInfo(const void *function, size_t index, size_t *offset, size_t *size)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(offset);
    AICPU_NEED(size);
    const struct aicpu_signature *signature;
    AICPU_TRY(need_signature(function, &signature));
    if (index >= signature->count)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the index is %zu, but the kernel has %u parameters; count from 0", index,
                          signature->count);
    *offset = signature->params[index].offset;
    *size = signature->params[index].size;
    return ACL_SUCCESS;
}
