#include "operator/aclnn/call.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "operator/message.h"

static _Thread_local struct {
    unsigned depth; /* of the wrappers that this thread is in */
    const char *name;
    const void *caller;
} call;

void aicpu_abi_nn_enter(const char *name, const void *caller)
{
    nn_begin_call(name, caller);
    call.depth++;
}

void aicpu_abi_nn_leave(void)
{
    call.depth--;
}

void nn_begin_call(const char *name, const void *caller)
{
    if (!call.depth) {
        call.name = name;
        call.caller = caller;
    }
    op_services()->begin_call(call.name, call.caller);
}

void nn_print_error(aclnnStatus code, const char *format, ...)
{
    char text[2 * OP_MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    (void)vsnprintf(text, sizeof text, format, args);
    va_end(args);
    char place[AICPU_PLACE_SIZE];
    op_core()->symbolize(place, &(uintptr_t){ (uintptr_t)call.caller - 1 }, 1);
    op_services()->error_record(code, false, "%s", text);
    op_core()->log_error("aclnn", "%s failed: %s\n  called at %s", call.name, text, place);
}

void aicpu_abi_nn_error(int code, const struct aicpu_op_message *message)
{
    NN_ENTER_AS("an aclnn wrapper");
    char text[OP_MESSAGE_SIZE];
    op_format_message(text, message);
    op_services()->error_record(code, true, "%s", text);
    if (aicpu_abi_op_logs(AICPU_OP_ERROR))
        aicpu_abi_op_log(AICPU_OP_ERROR, message);
}

aclnnStatus aicpu_abi_nn_lacks(const char *what)
{
    NN_ENTER_AS("an aclnn wrapper");
    return nn_complain(ACLNN_ERR_INNER, "aicpu lacks %s", what);
}

struct aicpu_nn_chip aicpu_abi_nn_chip(void)
{
    NN_ENTER_AS("GetCurrentPlatformInfo");
    const struct aicpu_chip *chip = op_core()->chip();
    return (struct aicpu_nn_chip){ chip->name, chip->cube_cores, chip->vector_cores };
}

aclnnStatus aclnnInit(const char *config_path)
{
    if (config_path && *config_path)
        op_core()->log_warning("aclnn",
                               "aclnnInit does not read %s: aicpu lacks the debugging aids that "
                               "such a file configures; build with --check instead",
                               config_path);
    return ACLNN_SUCCESS;
}

/* There is nothing to release: operators' libraries stay loaded, and executors end by themselves.
 */
aclnnStatus aclnnFinalize(void)
{
    return ACLNN_SUCCESS;
}
