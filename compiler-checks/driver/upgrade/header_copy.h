/* header_copy.h: a temporary copy of aicpu's headers, in which some identifiers have other names.
 *
 * As in a mirror, the copy of /a/b.h is ROOT/a/b.h, so messages and debug information get the
 * original paths when that prefix is stripped.
 */
#ifndef AICPU_DRIVER_UPGRADE_HEADER_COPY_H
#define AICPU_DRIVER_UPGRADE_HEADER_COPY_H

#include "driver/base/job.h"

/* `names` holds interned identifiers. */
bool header_copy_write(const struct build *build, const char *root, GPtrArray *names,
                       GError **error);

/* Makes a finished command read the copy, whichever folder leads it to one of the headers. */
bool header_copy_use(GPtrArray *command, const struct build *build, const char *root,
                     GError **error);

#endif
