#include "core/state/settings.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/debugger.h"
#include "core/base/spin.h"

#define MAX_WORKERS 1024

struct aicpu_settings aicpu_settings;

static char *complaint;

#define complain(...) (void)snprintf(complaint, AICPU_COMPLAINT_SIZE, __VA_ARGS__)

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
    static struct aicpu_chip chosen;
    const char *name = setting("AICPU_SOC");
    if (name && aicpu_chip_find(name, &chosen))
        return &chosen;
    if (name)
        complain("AICPU_SOC is \"%.64s\"; set it to one of " AICPU_CHIP_NAMES, name);
    return aicpu_default_chip;
}

static void read_fill(void)
{
    const char *text = setting("AICPU_FILL");
    aicpu_settings.has_fill = text != NULL;
    if (!text)
        return;
    char *end;
    const unsigned long byte = strtoul(text, &end, strpbrk(text, "xX") ? 16 : 10);
    if (!isdigit((unsigned char)*text) || *end || byte > UINT8_MAX)
        complain("AICPU_FILL is \"%.64s\"; set it to a byte, from 0 to 255 or from 0x00 to 0xFF",
                 text);
    aicpu_settings.fill = (uint8_t)byte;
}

/* The list ends at the first thing that is not the next of its ascending ids. */
static void read_visible_devices(unsigned present)
{
    const char *list = setting("ASCEND_RT_VISIBLE_DEVICES");
    unsigned count = 0;
    for (; !list && count < present; count++)
        aicpu_settings.physical_ids[count] = (uint8_t)count;
    for (char *end; list && isdigit((unsigned char)*list); list = *end == ',' ? end + 1 : NULL) {
        const unsigned long id = strtoul(list, &end, 10);
        if (id >= present || (count && id <= aicpu_settings.physical_ids[count - 1]))
            break;
        aicpu_settings.physical_ids[count++] = (uint8_t)id;
    }
    aicpu_settings.devices = count;
}

static bool read_seed(const char *text)
{
    char *end;
    errno = 0;
    aicpu_settings.seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

static enum aicpu_schedule read_schedule(void)
{
    const char *text = setting("AICPU_SCHEDULE");
    if (!text || strcmp(text, "eager") == 0)
        return AICPU_EAGER;
    if (strcmp(text, "lazy") == 0)
        return AICPU_LAZY;
    if (strcmp(text, "random") == 0) {
        aicpu_settings.seed = (uint32_t)(aicpu_now() ^ (int64_t)getpid() << 12);
        dprintf(STDERR_FILENO,
                "aicpu: note: schedule: AICPU_SCHEDULE=random:%" PRIu64 " repeats this run\n",
                aicpu_settings.seed);
    } else if (strncmp(text, "random:", strlen("random:")) != 0 ||
               !read_seed(text + strlen("random:"))) {
        complain("AICPU_SCHEDULE is \"%.64s\"; set it to eager, lazy, random or random:NUMBER",
                 text);
    }
    return AICPU_RANDOM;
}

static bool read_switch(const char *name)
{
    const char *text = setting(name);
    return text && strcmp(text, "0") != 0;
}

bool aicpu_settings_are_strict(void)
{
    return read_switch("AICPU_STRICT");
}

bool aicpu_settings_expand_path(char path[PATH_MAX], const char *pattern)
{
    size_t length = 0;
    for (; *pattern && length < PATH_MAX; pattern++) {
        const bool is_escape = pattern[0] == '%' && (pattern[1] == 'p' || pattern[1] == '%');
        if (is_escape && *++pattern == 'p')
            length += (size_t)snprintf(path + length, PATH_MAX - length, "%d", (int)getpid());
        else
            path[length++] = *pattern;
    }
    path[length < PATH_MAX ? length : 0] = '\0';
    if (length >= PATH_MAX)
        errno = ENAMETOOLONG;
    return length < PATH_MAX;
}

static unsigned usable_cpus(void)
{
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) != 0)
        return CPU_SETSIZE; /* the machine has more than the set holds */
    return (unsigned)CPU_COUNT(&cpus);
}

void aicpu_settings_read(char bad_setting[AICPU_COMPLAINT_SIZE])
{
    complaint = bad_setting;
    aicpu_settings.cpus = usable_cpus();
    aicpu_settings.workers = read_count("AICPU_WORKERS", aicpu_settings.cpus, MAX_WORKERS);
    read_visible_devices(read_count("AICPU_DEVICES", 1, AICPU_MAX_DEVICES));
    aicpu_settings.schedule = read_schedule();
    aicpu_settings.trace = setting("AICPU_TRACE");
    aicpu_settings.loads_checker = read_switch("AICPU_CHECK");
    aicpu_settings.chip = read_chip();
    read_fill();
    aicpu_settings.allows_overruns = read_switch("AICPU_ALLOW_OVERRUNS");
    if (!aicpu_debugger_read_setting())
        complain("AICPU_STOPS is \"%.64s\"; set it to all, errors or none", setting("AICPU_STOPS"));
}
