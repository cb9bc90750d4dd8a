#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

void bench_abandon(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: the benchmark went wrong: %s\n", file, line, condition);
    exit(1);
}

static double read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

double bench_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double bench_cpu_time(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void bench_sleep(double nanoseconds)
{
    const long whole = (long)nanoseconds;
    nanosleep(&(struct timespec){ whole / 1000000000, whole % 1000000000 }, NULL);
}

static int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

double bench_ratio(const double *ours, const double *theirs, size_t rounds)
{
    double ratios[BENCH_ROUNDS];
    BENCH_CHECK(rounds <= BENCH_ROUNDS);
    for (size_t i = 0; i < rounds; i++)
        ratios[i] = ours[i] / theirs[i];
    return bench_median(ratios, rounds);
}

size_t bench_resident_bytes(void)
{
    char text[128];
    FILE *file = fopen("/proc/self/statm", "r");
    BENCH_CHECK(file && fgets(text, sizeof text, file));
    fclose(file);
    char *resident;
    strtoul(text, &resident, 10);
    return strtoul(resident, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

void bench_heading(const char *title)
{
    printf("\n%s\n", title);
}

void bench_figure(const char *what, double value, const char *unit)
{
    printf("  %-52s %10.*f %s\n", what, value < 100 && value != (double)(long)value ? 2 : 0, value,
           unit);
}

void bench_at_most(const char *what, double value, double target)
{
    printf("  %-52s %10.3g  target <= %-6g %s\n", what, value, target,
           value <= target ? "met" : "MISSED");
}

void bench_at_least(const char *what, double value, double target)
{
    printf("  %-52s %10.3g  target >= %-6g %s\n", what, value, target,
           value >= target ? "met" : "MISSED");
}
