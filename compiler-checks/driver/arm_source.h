/* arm_source.h: decides when a source must be translated because it is written for ARM, and has
 * the folder arm/ do that.
 *
 * A translation costs a run of the preprocessor, so most files must not pay for it. A device
 * file is preprocessed before it is compiled only if the driver has seen the keyword asm in it, or
 * if it is a plain C or C++ file, whose headers the driver does not read. Any other file is
 * compiled as it is, and is looked at only if that fails. If the translation changes something, the
 * compiler gets the translated text in place of the source.
 */
#ifndef AICPU_DRIVER_ARM_SOURCE_H
#define AICPU_DRIVER_ARM_SOURCE_H

#include "driver/base/job.h"

/* Adds the flags that ARM source needs in every compile of device code. */
void arm_source_add_flags(GPtrArray *command, const struct build *build, const struct job *job);

/* Whether to preprocess the source before compiling it. */
bool arm_source_is_expected(const struct build *build, const struct job *job);

/* Whether a translation could mend a compile that has failed. */
bool arm_source_is_possible(const struct build *build, const struct job *job);

/* Translates job->arm.preprocessed, and sets job->arm.translated if that changes anything. */
bool arm_source_translate(struct build *build, struct job *job, GError **error);

/* Adds the translated text to a command, in place of the source. */
void arm_source_add_translation(GPtrArray *command, const struct job *job);

/* After a failed compile of a whole assembly file for the device, says what the user can do. */
void arm_source_explain_failure(const struct build *build, const struct job *job);

#endif
