/* device_passes.h: the compiles that a file with AI Core code needs beside the host's
 * (frontend/passes.h). They run at the same time as that one. */
#ifndef AICPU_DRIVER_DEVICE_PASSES_H
#define AICPU_DRIVER_DEVICE_PASSES_H

#include "driver/base/job.h"

/* Starts the job's compiler with `command`, and each device pass that the job needs. */
bool device_passes_start(struct build *build, struct job *job, GPtrArray *command, GError **error);

bool device_passes_are_running(const struct job *job);

/* Whether any compile has failed, the host's included. */
bool device_passes_have_failed(const struct job *job);

/* Once all have ended, adds their messages, status, dependencies and text to the host's. After
 * that, the job looks like one that has had a single compile. A second call does nothing. */
bool device_passes_collect(struct build *build, struct job *job, GError **error);

#endif
