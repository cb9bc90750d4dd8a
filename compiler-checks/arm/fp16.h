/* fp16.h: finds ARM's type __fp16 in a preprocessed source. clang has that type on x86 too, and g++
 * has only the similar _Float16. */
#ifndef AICPU_ARM_FP16_H
#define AICPU_ARM_FP16_H

#include <glib.h>
#include <stdbool.h>

/* False if the source declares the name itself, as in `typedef uint16_t __fp16;`. */
bool arm_uses_fp16(const GString *preprocessed);

/* Returns the text with _Float16 in place of each __fp16. */
GString *arm_replace_fp16(const GString *preprocessed);

#endif
