/* own_headers.h: the identifiers in aicpu's installed headers, and texts of those headers in which
 * some of the identifiers have other names. */
#ifndef AICPU_FRONTEND_OWN_HEADERS_H
#define AICPU_FRONTEND_OWN_HEADERS_H

#include "frontend/installation.h"

/* The ways in which the headers use an identifier. */
enum {
    WORD_IS_USED = 1,
    WORD_IS_MACRO = 2,
    WORD_IS_TESTED = 4, /* in an #if, so programs may be meant to define it */
};

/* Returns a table from each interned identifier of the headers to those bits. */
GHashTable *aicpu_own_headers_words(const struct aicpu_installation *installation);

/* Returns a table from the path of each header to its new text. `names` holds interned identifiers.
 */
GHashTable *aicpu_own_headers_without(const struct aicpu_installation *installation,
                                      GPtrArray *names);

#endif
