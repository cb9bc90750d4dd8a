/* compare.c: reads rounds of "first launch, later launch", for the plain and the checked build. */
#include <stdio.h>
#include <stdlib.h>

#include "measure.h"

int main(int argc, char **argv)
{
    BENCH_CHECK(argc == 2);
    double first[2][BENCH_ROUNDS], later[2][BENCH_ROUNDS];
    for (size_t i = 0; i < 2 * BENCH_ROUNDS; i++) {
        char line[128];
        char *rest;
        BENCH_CHECK(fgets(line, sizeof line, stdin));
        first[i % 2][i / 2] = strtod(line, &rest);
        later[i % 2][i / 2] = strtod(rest, NULL);
    }
    bench_heading(argv[1]);
    bench_at_most("--check / plain", bench_ratio(later[1], later[0], BENCH_ROUNDS), 4);
    bench_figure("the same, in the first launch", bench_ratio(first[1], first[0], BENCH_ROUNDS),
                 "");
    bench_figure("plain", bench_median(later[0], BENCH_ROUNDS) / 1e6, "ms");
    return 0;
}
