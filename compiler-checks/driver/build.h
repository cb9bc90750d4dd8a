/* build.h: the stages of one call of aicpu-cc. build_run() plans the jobs, compiles them, and then
 * links or archives their objects.
 *
 * Each function returns false on failure. It sets no error if the cause has been printed already,
 * as when the compiler has refused a file.
 */
#ifndef AICPU_DRIVER_BUILD_H
#define AICPU_DRIVER_BUILD_H

#include "driver/base/job.h"

bool build_run(const struct aicpu_options *options, GError **error);
bool build_compile(struct build *build, GError **error);
bool build_link(struct build *build, GError **error);
bool build_archive(struct build *build, GError **error);

#endif
