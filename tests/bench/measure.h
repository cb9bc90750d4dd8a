/* measure.h: clocks, medians and verdicts for the benchmarks. */
#ifndef AICPU_BENCH_MEASURE_H
#define AICPU_BENCH_MEASURE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each figure is the median of this many rounds, in each of which every contender runs once. */
#define BENCH_ROUNDS 11

/* Ends the benchmark unless the condition holds: a wrong result has no speed. */
#define BENCH_CHECK(condition)                                                                     \
    ((condition) ? (void)0 : bench_abandon(#condition, __FILE__, __LINE__))

__attribute__((noreturn)) void bench_abandon(const char *condition, const char *file, int line);

/* Both in nanoseconds. The CPU time is that of all threads. */
double bench_now(void);
double bench_cpu_time(void);

void bench_sleep(double nanoseconds);

/* Sorts the values. */
double bench_median(double *values, size_t count);

/* The median, over the rounds, of ours[round] / theirs[round]. */
double bench_ratio(const double *ours, const double *theirs, size_t rounds);

size_t bench_resident_bytes(void);

void bench_heading(const char *title);
void bench_figure(const char *what, double value, const char *unit);
void bench_at_most(const char *what, double value, double target);
void bench_at_least(const char *what, double value, double target);

#ifdef __cplusplus
}
#endif

#endif
