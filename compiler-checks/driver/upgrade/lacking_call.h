/* lacking_call.h: refuses C code that calls an acl function which aicpu lacks.
 *
 * Older compilers only warn of a call of an undeclared function. The program may define such a
 * function itself, so the call becomes an error only where the driver sees no definition.
 */
#ifndef AICPU_DRIVER_UPGRADE_LACKING_CALL_H
#define AICPU_DRIVER_UPGRADE_LACKING_CALL_H

#include "driver/base/job.h"

/* After a compile that has succeeded, turns those warnings into errors, and marks it as failed. */
void lacking_calls_refuse(const struct build *build, struct job *job);

#endif
