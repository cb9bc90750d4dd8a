/* reuse.h: data reuse and dependences in the loop nests of one file. */
#ifndef AICPU_REUSE_REUSE_H
#define AICPU_REUSE_REUSE_H

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

struct aicpu_parse;

struct aicpu_reuse_model {
    int64_t line_size;
    int64_t cache_size;
    GHashTable *sizes; /* an interned name -> the value that the user gives it, as a gint64 */
};

/* An array of nests, as docs/reuse.md describes them. */
json_t *aicpu_reuse_analyse(const struct aicpu_parse *parse, const struct aicpu_reuse_model *model);

#endif
