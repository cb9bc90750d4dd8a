/* compile_commands.h: CMake's Makefile generators leave languages that they don't know out of
 * compile_commands.json, so the driver enters its own commands. */
#ifndef AICPU_DRIVER_COMPILE_COMMANDS_H
#define AICPU_DRIVER_COMPILE_COMMANDS_H

#include "driver/base/job.h"

bool compile_commands_record(const struct build *build, GError **error);

#endif
