/* matmul.h: programs also include lib/matmul_intf.h by this name. */
#include "../../matmul_intf.h"
