/* platform_ascendc.h: programs also include tiling/platform/platform_ascendc.h by this name. */
#include "../tiling/platform/platform_ascendc.h"
