/* assembly.h: lets a file with AI Core code take the way through -S.
 *
 * Only objects can be merged (merge.h). So -S writes the assembly of every pass into one file, each
 * under a condition, and a first line with what the merge must know of the source. When the driver
 * gets such a file, it assembles it once for each pass, and merges the objects as usual.
 */
#ifndef AICPU_DRIVER_CORES_ASSEMBLY_H
#define AICPU_DRIVER_CORES_ASSEMBLY_H

#include "driver/base/job.h"

/* Writes the job's output from the results of its passes. */
bool assembly_join(const struct job *job, GError **error);

/* Sets job->assembled if the job's source is such a file. */
void assembly_recognise(struct job *job);

/* Makes the assembler take one pass of such a file. */
void assembly_add_pass_flag(GPtrArray *command, enum aicpu_pass pass);

#endif
