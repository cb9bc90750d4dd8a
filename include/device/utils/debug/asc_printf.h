/* asc_printf.h: the header that AI Core programs include for a plain printf. Inside an AI Core
 * function, aicpu-cc rewrites that to AscendC::printf. */
#ifndef AICPU_ASC_PRINTF_H
#define AICPU_ASC_PRINTF_H

#include "../../ascend_c/debug.h"

#endif
