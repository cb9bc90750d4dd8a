/* template_argument.h: the name by which programs include tiling/template_argument.h. */
#include "../../../tiling/template_argument.h"
