/* prefix_map.h: applies -ffile-prefix-map and similar flags to the paths that the driver adds. */
#ifndef AICPU_DRIVER_MIRROR_PREFIX_MAP_H
#define AICPU_DRIVER_MIRROR_PREFIX_MAP_H

#include "frontend/options.h"

/* Adds the flags that give each copy in a mirror the name that its original would have had. In the
 * mirror, `root` is the prefix of absolute paths, and `cwd` that of relative ones. */
void prefix_map_add_mirror_flags(GPtrArray *command, const struct aicpu_options *options,
                                 const char *root, const char *cwd);

/* Maps the paths in a file of facts, as the compiler maps those in debug information. */
bool prefix_map_facts(const struct aicpu_options *options, const char *path, GError **error);

#endif
