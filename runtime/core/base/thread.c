#include "core/base/thread.h"

AICPU_THREAD_LOCAL struct aicpu_thread aicpu_thread;
