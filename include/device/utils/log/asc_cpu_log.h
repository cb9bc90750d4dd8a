/* asc_cpu_log.h: log messages for tiling functions. They go to the standard error stream if their
 * level is at least ASCEND_GLOBAL_LOG_LEVEL. That is from 0 for debug to 3 for errors, the default.
 */
#ifndef AICPU_UTILS_LOG_ASC_CPU_LOG_H
#define AICPU_UTILS_LOG_ASC_CPU_LOG_H

#include <stdio.h>
#include <stdlib.h>

static inline int aicpu_log_level(void)
{
    const char *level = getenv("ASCEND_GLOBAL_LOG_LEVEL");
    return level && *level ? (int)strtol(level, NULL, 10) : 3;
}

#define AICPU_CPU_LOG(level, label, format, ...)                                                   \
    ((level) < aicpu_log_level() ? (void)0                                                         \
                                 : (void)fprintf(stderr, "[" label "] %s:%d %s: " format "\n",     \
                                                 __FILE__, __LINE__, __func__, ##__VA_ARGS__))

#define ASC_CPU_LOG_DEBUG(...) AICPU_CPU_LOG(0, "DEBUG", __VA_ARGS__)
#define ASC_CPU_LOG_INFO(...) AICPU_CPU_LOG(1, "INFO", __VA_ARGS__)
#define ASC_CPU_LOG_WARNING(...) AICPU_CPU_LOG(2, "WARNING", __VA_ARGS__)
#define ASC_CPU_LOG_ERROR(...) AICPU_CPU_LOG(3, "ERROR", __VA_ARGS__)

#endif
