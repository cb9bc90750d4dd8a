/* matmul_intf.h: programs also include lib/matmul_intf.h by this name. */
#include "../matmul_intf.h"
