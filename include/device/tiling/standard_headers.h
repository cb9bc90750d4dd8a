/* standard_headers.h: what the host's tiling code uses without including it. These headers are slow
 * to compile, so nothing that kernel_operator.h includes may include this one. */
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "../securec.h"
