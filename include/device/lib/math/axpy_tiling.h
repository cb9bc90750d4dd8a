/* axpy_tiling.h: programs also include tiling_api.h by this name. */
#include "../../tiling/tiling_api.h"
