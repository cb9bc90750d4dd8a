/* matmul_intf.h: another name for the header above. */
#include "../matmul_intf.h"
