/* parameters.h: what the estimates assume about the cache, and about the sizes of the data. */
#ifndef AICPU_REUSE_MODEL_PARAMETERS_H
#define AICPU_REUSE_MODEL_PARAMETERS_H

#include <glib.h>
#include <stdint.h>

struct aicpu_reuse_model {
    int64_t line_size;
    int64_t cache_size;
    GHashTable *sizes; /* an interned name -> the value that the user gives it, as a gint64 */
};

#endif
