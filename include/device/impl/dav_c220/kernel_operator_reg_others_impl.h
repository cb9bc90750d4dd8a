/* kernel_operator_reg_others_impl.h: programs also include kernel_operator.h by this name. */
#include "../../kernel_operator.h"
