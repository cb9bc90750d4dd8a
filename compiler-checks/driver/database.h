/* database.h: CMake's Makefile generators leave languages that they don't know out of
 * compile_commands.json, so the driver enters its own commands. */
#ifndef AICPU_DRIVER_DATABASE_H
#define AICPU_DRIVER_DATABASE_H

#include "driver/build.h"

bool database_record(const struct build *build, GError **error);

#endif
