/* message.h: the messages of operators and of their wrappers. */
#ifndef AICPU_OPERATOR_LIBRARY_MESSAGE_H
#define AICPU_OPERATOR_LIBRARY_MESSAGE_H

#include "operator/base.h"

#define OP_MESSAGE_SIZE 1024

/* A longer text is cut. */
void op_format_message(char text[OP_MESSAGE_SIZE], const struct aicpu_op_message *message);

/* For the helpers that check an operator's arguments on its behalf. */
__attribute__((format(printf, 1, 2))) void op_log_error(const char *format, ...);

#endif
