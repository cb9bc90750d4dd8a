/* kernel_operator_layout.h: programs also include kernel_operator.h by this name. */
#include "kernel_operator.h"
