/* kernel_operator_tensor_trait.h: programs also include kernel_operator.h by this name. */
#include "kernel_operator.h"
