/* Operators include this header both with and without its folder. */
#include <cust_cpu_utils.h>
