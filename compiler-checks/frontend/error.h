/* error.h: the tools' one GError domain. Each message is a whole explanation for the user. */
#ifndef AICPU_FRONTEND_ERROR_H
#define AICPU_FRONTEND_ERROR_H

#include <glib.h>
#include <stdbool.h>

/* Sets the error, and evaluates to false. */
#define aicpu_refuse(error, ...)                                                                   \
    (g_set_error(error, g_quark_from_static_string("aicpu"), 0, __VA_ARGS__), false)

#endif
