/* layout.h: how a file lays its types out, and where two files disagree.
 *
 * A file has one table, a JSON array, in which types refer to each other by index. So each type is
 * stored once, however often it is used, and a type may refer to itself. A type has these fields:
 *
 *     kind     "integer", "real", "enum", "pointer", "array", "struct", "union" or "opaque"
 *     name     absent for a pointer or an array
 *     size     in bytes; absent if the type is incomplete, and 0 for a flexible array
 *     of       the index of what a pointer points to, or of an array's element
 *     at       the place of a struct, a union or an enum, if it lies in the user's files
 *     is_vague true if the offset of some member is not known
 *     members  in their order, each with a name, an `at` and:
 *              for an enumerator, its `value`;
 *              for a base or a field, its `type`, its `offset` in bits unless that is not known,
 *              and the `width` of a bit-field
 */
#ifndef AICPU_FINDINGS_LAYOUT_LAYOUT_H
#define AICPU_FINDINGS_LAYOUT_LAYOUT_H

#include <jansson.h>

#include "findings/place.h"

struct aicpu_type {
    const json_t *table;
    const json_t *node; /* null if a damaged table lacks it; then it is like an incomplete type */
};

/* The first thing that differs. A plain value, whose strings are interned. */
struct aicpu_difference {
    const char *subject; /* such as 'Args::rows' with its quotes */
    const char *on_host; /* such as: is at offset 8 */
    const char *in_kernel;
    struct aicpu_place host_place; /* nowhere, unless the user has declared the subject */
    struct aicpu_place kernel_place;
};

static inline struct aicpu_type aicpu_type_at(const json_t *table, const json_t *index)
{
    return (struct aicpu_type){ table,
                                json_is_integer(index)
                                    ? json_array_get(table, (size_t)json_integer_value(index))
                                    : NULL };
}

/* Remembers each pair of types that has been compared, so that none is compared twice. It must not
 * outlive their tables. */
GHashTable *aicpu_layout_memo_new(void);

/* Whether the two are meant to be one type: they have the same name, or their members have. Other
 * types may well be two deliberate views of the same memory. */
bool aicpu_layout_is_related(GHashTable *memo, struct aicpu_type host, struct aicpu_type kernel);

/* Returns the first difference, or null if the layouts agree. The memo owns the result. */
const struct aicpu_difference *aicpu_layout_compare(GHashTable *memo, struct aicpu_type host,
                                                    struct aicpu_type kernel);

#endif
