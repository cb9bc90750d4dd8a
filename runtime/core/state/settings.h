/* settings.h: the settings that the runtime reads from environment variables. */
#ifndef AICPU_CORE_STATE_SETTINGS_H
#define AICPU_CORE_STATE_SETTINGS_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/state/chip.h"

#define AICPU_MAX_DEVICES 64
#define AICPU_COMPLAINT_SIZE 512

enum aicpu_schedule {
    AICPU_EAGER,
    AICPU_LAZY,
    AICPU_RANDOM
};

struct aicpu_settings {
    unsigned cpus;    /* that this process may use */
    unsigned workers; /* the pool's base size */
    unsigned devices; /* that are visible */
    uint8_t physical_ids[AICPU_MAX_DEVICES];
    enum aicpu_schedule schedule;
    uint64_t seed;
    const char *trace;  /* the name of the file, or NULL */
    bool loads_checker; /* for a program that was not linked with it */
    bool has_fill;      /* whether all new memory, device and local, holds the next byte */
    uint8_t fill;
    bool allows_overruns; /* a write into the next local buffer then draws only a warning */
    const struct aicpu_chip *chip;
};

/* Constant once aicpu_init() has succeeded, as it has wherever a context exists. */
extern struct aicpu_settings aicpu_settings;

/* Fills in aicpu_settings. If a variable has a bad value, writes what is wrong with it. */
void aicpu_settings_read(char bad_setting[AICPU_COMPLAINT_SIZE]);

/* This one may be called before that. */
bool aicpu_settings_are_strict(void);

/* For every variable that names an output file: %p becomes the process's id, and %% a percent sign.
 * Returns false, with errno set, if the result is too long. */
bool aicpu_settings_expand_path(char path[PATH_MAX], const char *pattern);

#endif
