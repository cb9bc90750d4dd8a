/* Operators include this header both with and without its folder. */
#include "../kernel_util.h"
