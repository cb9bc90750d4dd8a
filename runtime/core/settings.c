#include "core/settings.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/error.h"
#include "core/report.h"

#define MAX_WORKERS 1024

struct aicpu_settings aicpu_settings;

static char complaint[512];

#define complain(...) (void)snprintf(complaint, sizeof complaint, __VA_ARGS__)

/* An empty variable counts as unset. */
static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static unsigned read_count(const char *name, unsigned fallback, unsigned most)
{
    const char *text = setting(name);
    if (!text)
        return fallback;
    char *end;
    const long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > most) {
        complain("%s is \"%s\"; set it to a number from 1 to %u", name, text, most);
        return fallback;
    }
    return (unsigned)count;
}

static const struct aicpu_chip *read_chip(void)
{
    const char *name = setting("AICPU_SOC");
    if (!name)
        return &aicpu_chips[0];
    for (size_t i = 0; i < aicpu_chip_count; i++)
        if (strcmp(name, aicpu_chips[i].name) == 0)
            return &aicpu_chips[i];

    complain("AICPU_SOC is \"%.64s\"; set it to one of", name);
    for (size_t i = 0; i < aicpu_chip_count; i++) {
        const size_t used = strlen(complaint);
        (void)snprintf(complaint + used, sizeof complaint - used, " %s", aicpu_chips[i].name);
    }
    return &aicpu_chips[0];
}

static unsigned usable_cpus(void)
{
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) != 0)
        return CPU_SETSIZE; /* the machine has more than the set holds */
    return (unsigned)CPU_COUNT(&cpus);
}

static void read_environment(void)
{
    aicpu_settings.cpus = usable_cpus();
    aicpu_settings.workers = read_count("AICPU_WORKERS", aicpu_settings.cpus, MAX_WORKERS);
    aicpu_settings.devices = read_count("AICPU_DEVICES", 1, AICPU_MAX_DEVICES);
    aicpu_settings.chip = read_chip();
    if (complaint[0])
        aicpu_report_error("environment", "%s", complaint);
}

aclError aicpu_settings_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_environment);
    return complaint[0] ? aicpu_fail(ACL_ERROR_INVALID_PARAM, "%s", complaint) : ACL_SUCCESS;
}
