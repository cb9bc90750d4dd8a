/* kernel_args.c: the public functions that build an argument list. */
#include <stdalign.h>

#include "acl/entry.h"
#include "binary/arg_table.h"
#include "binary/binary.h"
#include "core/fault/guarded_run.h"
#include "launch/validate.h"

/* A list does not depend on its function, but a program must name one all the same. */
static aclError check_function(aclrtFuncHandle function)
{
    return aicpu_need_function(function, &(struct aicpu_binary_function *){ NULL });
}

static aclError check_size(size_t size)
{
    return size ? ACL_SUCCESS
                : aicpu_fail(ACL_ERROR_INVALID_PARAM, "the size is 0; pass at least one byte");
}

aclError aclrtKernelArgsInit(aclrtFuncHandle function, aclrtArgsHandle *args)
{
    AICPU_ENTER();
    AICPU_NEED(args);
    AICPU_TRY(check_function(function));
    return aicpu_arg_table_add(args);
}

aclError aclrtKernelArgsGetHandleMemSize(aclrtFuncHandle function, size_t *size)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(size);
    AICPU_TRY(check_function(function));
    *size = sizeof(struct aicpu_arg_list);
    return ACL_SUCCESS;
}

aclError aclrtKernelArgsGetMemSize(aclrtFuncHandle function, size_t wanted, size_t *size)
{
    AICPU_ENTER_ANYWHERE();
    AICPU_NEED(size);
    AICPU_TRY(check_function(function));
    AICPU_TRY(aicpu_launch_check_size(wanted));
    /* Never 0, which the program could not allocate. */
    *size = aicpu_list_align(wanted ? wanted : 1);
    return ACL_SUCCESS;
}

aclError aclrtKernelArgsInitByUserMem(aclrtFuncHandle function, aclrtArgsHandle args, void *memory,
                                      size_t size)
{
    AICPU_ENTER();
    AICPU_NEED(args);
    AICPU_NEED(memory);
    AICPU_TRY(check_size(size));
    AICPU_TRY(check_function(function));
    if ((uintptr_t)args % alignof(struct aicpu_arg_list) ||
        !aicpu_copy_guarded(args, &(struct aicpu_arg_list){ 0 }, sizeof(struct aicpu_arg_list)))
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%p cannot hold a list; allocate host memory of the size that "
                          "aclrtKernelArgsGetHandleMemSize gives, and pass its address",
                          args);
    aicpu_arg_list_init(args, memory, size);
    return ACL_SUCCESS;
}

aclError aclrtKernelArgsAppend(aclrtArgsHandle args, void *value, size_t size,
                               aclrtParamHandle *param)
{
    AICPU_ENTER();
    AICPU_NEED(value);
    AICPU_NEED(param);
    AICPU_TRY(check_size(size));
    struct aicpu_arg_list *list;
    AICPU_TRY(aicpu_need_arg_list(args, &list));
    return aicpu_arg_list_append(list, value, size, param);
}

aclError aclrtKernelArgsAppendPlaceHolder(aclrtArgsHandle args, aclrtParamHandle *param)
{
    AICPU_ENTER();
    AICPU_NEED(param);
    struct aicpu_arg_list *list;
    AICPU_TRY(aicpu_need_arg_list(args, &list));
    return aicpu_arg_list_append(list, NULL, sizeof(void *), param);
}

aclError aclrtKernelArgsGetPlaceHolderBuffer(aclrtArgsHandle args, aclrtParamHandle param,
                                             size_t size, void **buffer)
{
    AICPU_ENTER();
    AICPU_NEED(buffer);
    AICPU_TRY(check_size(size));
    struct aicpu_arg_list *list;
    AICPU_TRY(aicpu_need_arg_list(args, &list));
    return aicpu_arg_list_get_buffer(list, param, size, buffer);
}

aclError aclrtKernelArgsParaUpdate(aclrtArgsHandle args, aclrtParamHandle param, void *value,
                                   size_t size)
{
    AICPU_ENTER();
    AICPU_NEED(value);
    struct aicpu_arg_list *list;
    AICPU_TRY(aicpu_need_arg_list(args, &list));
    return aicpu_arg_list_update(list, param, value, size);
}

aclError aclrtKernelArgsFinalize(aclrtArgsHandle args)
{
    AICPU_ENTER();
    struct aicpu_arg_list *list;
    AICPU_TRY(aicpu_need_arg_list(args, &list));
    list->is_closed = list->is_final = true;
    return ACL_SUCCESS;
}
