/* asc_printf.h: inside an AI Core function, the driver makes plain printf mean AscendC::printf. */
#ifndef AICPU_ASC_PRINTF_H
#define AICPU_ASC_PRINTF_H

#include "../../ascend_c/debug.h"

#endif
