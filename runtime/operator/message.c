/* message.c: the messages go to stderr, each in one write. They bypass stdio, whose lock a failed
 * kernel may have held. */
#include "operator/message.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_VALUES 64

static const char *const level_names[] = { "DEBUG", "INFO", "WARNING", "ERROR" };
static int threshold = AICPU_OP_ERROR;

static void read_threshold(void)
{
    const char *setting = getenv("ASCEND_GLOBAL_LOG_LEVEL");
    if (!setting || !*setting)
        return;
    if (setting[0] >= '0' && setting[0] <= '4' && !setting[1])
        threshold = setting[0] - '0';
    else
        op_core()->log_warning("environment",
                               "ASCEND_GLOBAL_LOG_LEVEL is \"%.64s\", and is ignored; use 0 for "
                               "debug, 1 for info, 2 for warnings, 3 for errors or 4 for nothing",
                               setting);
}

bool aicpu_abi_op_logs(enum aicpu_op_level level)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    op_core()->cancel_disable();
    pthread_once(&once, read_threshold);
    op_core()->cancel_enable();
    return (int)level >= threshold;
}

void op_format_message(char text[OP_MESSAGE_SIZE], const struct aicpu_op_message *message)
{
    static const enum aicpu_abi_kind kinds[] = {
        [AICPU_OP_SIGNED] = AICPU_ABI_SIGNED,   [AICPU_OP_UNSIGNED] = AICPU_ABI_UNSIGNED,
        [AICPU_OP_REAL] = AICPU_ABI_REAL,       [AICPU_OP_TEXT] = AICPU_ABI_TEXT,
        [AICPU_OP_POINTER] = AICPU_ABI_POINTER,
    };
    struct aicpu_abi_value values[MAX_VALUES];
    const unsigned count = message->count < MAX_VALUES ? message->count : MAX_VALUES;
    for (unsigned i = 0; i < count; i++) {
        const struct aicpu_op_value *value = &message->values[i];
        values[i] =
            (struct aicpu_abi_value){ kinds[value->kind], value->size, value->bits, value->real };
    }
    op_services()->format(text, OP_MESSAGE_SIZE, message->format ? message->format : "", values,
                          count);
    for (size_t length = strlen(text); length && text[length - 1] == '\n';)
        text[--length] = '\0';
}

void aicpu_abi_op_log(enum aicpu_op_level level, const struct aicpu_op_message *message)
{
    char text[OP_MESSAGE_SIZE];
    op_format_message(text, message);
    dprintf(STDERR_FILENO, "[%s] %s:%u: %s\n", level_names[level], basename(message->file),
            message->line, text);
}

void op_log_error(const char *format, ...)
{
    if (!aicpu_abi_op_logs(AICPU_OP_ERROR))
        return;
    char text[OP_MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    (void)vsnprintf(text, sizeof text, format, args);
    va_end(args);
    dprintf(STDERR_FILENO, "[%s] %s\n", level_names[AICPU_OP_ERROR], text);
}
