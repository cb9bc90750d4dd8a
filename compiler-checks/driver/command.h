/* command.h: builds the command lines with which a back end compiles or preprocesses one job. */
#ifndef AICPU_DRIVER_COMMAND_H
#define AICPU_DRIVER_COMMAND_H

#include "driver/base/job.h"
#include "driver/image.h"

enum image_kind job_image_kind(const struct build *build, const struct job *job);

/* Whether objcopy may have to finish the job's object. */
bool job_makes_image(const struct build *build, const struct job *job);

/* Whether the job's output is the assembly of AI Core code (cores/assembly.h). */
bool job_joins_assembly(const struct build *build, const struct job *job);

/* Both fill an empty `command`. They also write the rewritten sources that it reads, and note in
 * the job where it will write. */
bool command_to_compile(GPtrArray *command, struct build *build, struct job *job, GError **error);
bool command_to_preprocess(GPtrArray *command, struct build *build, struct job *job,
                           GError **error);

/* The same for one of job->device_passes, whose output has been named. */
bool command_for_device_pass(GPtrArray *command, struct build *build, struct job *job,
                             enum aicpu_pass pass, GError **error);

#endif
