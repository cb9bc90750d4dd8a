/* header_copy.h: a temporary copy of aicpu's headers, in which some identifiers have other names.
 *
 * As in a mirror, the copy of /a/b.h is ROOT/a/b.h, so messages and debug information get the
 * original paths when that prefix is stripped.
 */
#ifndef AICPU_DRIVER_UPGRADE_HEADER_COPY_H
#define AICPU_DRIVER_UPGRADE_HEADER_COPY_H

#include "driver/base/job.h"

/* The ways in which aicpu's headers use an identifier. */
enum {
    WORD_IS_USED = 1,
    WORD_IS_MACRO = 2,
    WORD_IS_TESTED = 4, /* in an #if, so programs may be meant to define it */
};

/* Returns a table from each interned identifier of the headers to those bits. */
GHashTable *header_copy_list_words(const struct build *build);

/* `names` holds interned identifiers. */
bool header_copy_write(const struct build *build, const char *root, GPtrArray *names,
                       GError **error);

/* Makes a finished command read the copy, whichever folder leads it to one of the headers. */
bool header_copy_use(GPtrArray *command, const struct build *build, const char *root,
                     GError **error);

#endif
