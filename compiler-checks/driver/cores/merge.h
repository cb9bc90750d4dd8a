/* merge.h: makes one object from the passes of a file with AI Core code (frontend/passes.h). */
#ifndef AICPU_DRIVER_CORES_MERGE_H
#define AICPU_DRIVER_CORES_MERGE_H

#include "driver/base/job.h"

/* Stores in each kernel what it uses (kernels.h), and edits the objects' symbols (symbols.h). Then
 * sets job->merge_steps to the commands that remain to be run, and job->compiled to their result.
 */
bool merge_prepare(struct build *build, struct job *job, GError **error);

#endif
