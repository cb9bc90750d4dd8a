#include "core/base/spin.h"

_Atomic int64_t aicpu_abi_debug_lag;
