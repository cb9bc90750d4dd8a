/* compare.c: reads rounds of "figure digest" for the plain, the checked and the TSan build. */
#include <stdio.h>
#include <stdlib.h>

#include "measure.h"

int main(int argc, char **argv)
{
    BENCH_CHECK(argc == 2);
    double times[3][BENCH_ROUNDS];
    unsigned long expected = 0;
    for (size_t i = 0; i < 3 * BENCH_ROUNDS; i++) {
        char line[128];
        char *rest;
        BENCH_CHECK(fgets(line, sizeof line, stdin));
        times[i % 3][i / 3] = strtod(line, &rest);
        const unsigned long digest = strtoul(rest, NULL, 10);
        BENCH_CHECK(i == 0 || digest == expected);
        expected = digest;
    }
    bench_heading(argv[1]);
    bench_figure("--check / plain", bench_ratio(times[1], times[0], BENCH_ROUNDS), "");
    bench_at_most("--check / ThreadSanitizer", bench_ratio(times[1], times[2], BENCH_ROUNDS), 1);
    return 0;
}
