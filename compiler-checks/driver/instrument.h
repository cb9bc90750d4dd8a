/* instrument.h: what --check adds. The code is compiled for ThreadSanitizer, and linked with the
 * checker in its place. */
#ifndef AICPU_DRIVER_INSTRUMENT_H
#define AICPU_DRIVER_INSTRUMENT_H

#include "driver/base/job.h"
#include "driver/elf/object.h"

/* Refuses what cannot go with it. */
bool instrument_validate(const struct aicpu_options *options, GError **error);

/* A link needs no --check, so only its failure shows that it mixes what cannot go together. */
void instrument_explain_link(const struct aicpu_options *options, const char *linker_log);

/* These go after the user's flags. */
void instrument_add_compile_flags(GPtrArray *command, const struct build *build,
                                  const struct job *job);

/* objcopy's flags, which let the checker tell a device file's code and data from the host's. */
void instrument_add_image_flags(GPtrArray *command, const struct object *object);

#endif
