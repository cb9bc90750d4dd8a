/* call.h: the name and the errors of the aclnn call that a thread is in. */
#ifndef AICPU_OPERATOR_ACLNN_CALL_H
#define AICPU_OPERATOR_ACLNN_CALL_H

#include <aclnn/aicpu_nn_abi.h>

#include "operator/base.h"

/* Opens each exported function that can fail. Inside a wrapper, the wrapper's name counts. */
#define NN_ENTER() NN_ENTER_AS(__func__)
#define NN_ENTER_AS(name) nn_begin_call(name, __builtin_return_address(0))

void nn_begin_call(const char *name, const void *caller);

/* Records the cause and the cure for aclGetRecentErrMsg, and yields the code. */
#define nn_fail(code, ...) (op_services()->error_record(code, true, __VA_ARGS__), (code))

/* The same, and prints it too. That is for what happens inside a wrapper, which passes on only a
 * code of its own, if any. */
#define nn_complain(code, ...) (nn_print_error(code, __VA_ARGS__), (code))

__attribute__((format(printf, 2, 3))) void nn_print_error(aclnnStatus code, const char *format,
                                                          ...);

#define NN_NEED(pointer)                                                                           \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return nn_fail(ACLNN_ERR_PARAM_NULLPTR, "`%s` is NULL; pass a valid address",          \
                           #pointer);                                                              \
    } while (0)

#endif
