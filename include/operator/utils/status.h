/* Operators include this header both with and without its folder. */
#include "../status.h"
