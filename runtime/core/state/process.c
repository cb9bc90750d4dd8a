#include "core/state/process.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/thread.h"

bool aicpu_is_forked;

/* Each pairs with itself, and guards no other data. */
static _Atomic bool is_claimed;
static _Atomic bool is_exiting;
static _Atomic unsigned long errors;
static _Atomic bool has_failure_exit;

static void in_child(void)
{
    aicpu_is_forked = is_claimed;
    aicpu_thread.id = 0;
    errors = 0;
    has_failure_exit = false;
}

__attribute__((constructor)) static void register_fork_handler(void)
{
    pthread_atfork(NULL, NULL, in_child);
}

void aicpu_process_claim(void)
{
    is_claimed = true;
}

bool aicpu_process_is_claimed(void)
{
    return is_claimed;
}

void aicpu_process_begin_exit(void)
{
    is_exiting = true;
}

bool aicpu_process_is_exiting(void)
{
    return is_exiting;
}

void aicpu_process_count_error(void)
{
    errors++;
}

void aicpu_process_set_failure_exit(void)
{
    has_failure_exit = true;
}

void aicpu_process_clear_failure_exit(void)
{
    has_failure_exit = false;
}

unsigned long aicpu_process_errors(void)
{
    return errors;
}

bool aicpu_process_has_failure_exit(void)
{
    return has_failure_exit;
}

static unsigned read_status(const char *field)
{
    FILE *file = fopen("/proc/self/status", "re");
    unsigned long value = 0;
    for (char line[256]; file && fgets(line, sizeof line, file);)
        if (strncmp(line, field, strlen(field)) == 0)
            value = strtoul(line + strlen(field), NULL, 10);
    if (file)
        fclose(file);
    return (unsigned)value;
}

unsigned aicpu_process_threads(void)
{
    return read_status("Threads:");
}
