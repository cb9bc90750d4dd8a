/* compile_commands.h: adds each source to compile_commands.json as the driver compiles it. CMake's
 * Makefile generators leave languages that they do not know out of that file. */
#ifndef AICPU_DRIVER_COMPILE_COMMANDS_H
#define AICPU_DRIVER_COMPILE_COMMANDS_H

#include "driver/base/job.h"

bool compile_commands_record(const struct build *build, GError **error);

#endif
