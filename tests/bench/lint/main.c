/* main.c: times the tools beside their peers, in interleaved rounds. */
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "measure.h"

static double time_command(const char *const *command)
{
    const double start = bench_now();
    pid_t child;
    int status;
    BENCH_CHECK(posix_spawnp(&child, command[0], NULL, NULL, (char **)command, environ) == 0);
    BENCH_CHECK(waitpid(child, &status, 0) == child && status == 0);
    return (bench_now() - start) / 1e6;
}

/* Each name is followed by its command. Returns the first one's time over the second one's. */
static double race(const char *const *first, const char *const *second)
{
    double times[2][BENCH_ROUNDS];
    for (size_t round = 0; round < BENCH_ROUNDS; round++) {
        times[0][round] = time_command(first + 1);
        times[1][round] = time_command(second + 1);
    }
    const double ratio = bench_ratio(times[0], times[1], BENCH_ROUNDS);
    bench_figure(*first, bench_median(times[0], BENCH_ROUNDS), "ms");
    bench_figure(*second, bench_median(times[1], BENCH_ROUNDS), "ms");
    return ratio;
}

#define COMMAND(...) ((const char *const[]){ __VA_ARGS__, NULL })

int main(void)
{
    bench_heading("A file with four STL headers");
    bench_at_most(
        "aicpu-lint / clang-tidy",
        race(COMMAND("aicpu-lint", "aicpu-lint", "stl.aicpu"),
             COMMAND("clang-tidy 19, with one check", "clang-tidy-19", "--quiet",
                     "--checks=-*,bugprone-assert-side-effect", "stl.cpp", "--", "-std=gnu++17")),
        1.1);
    bench_at_most("aicpu-cc / g++",
                  race(COMMAND("aicpu-cc -c, with the rules", "aicpu-cc", "-c", "stl.aicpu"),
                       COMMAND("g++ -c", "g++", "-std=gnu++17", "-c", "stl.cpp")),
                  1.25);

    bench_heading("A small AI Core kernel, beside that file");
    bench_at_most("one compile / g++",
                  race(COMMAND("aicpu-cc -c, a kernel", "aicpu-cc", "-c", "kernel.asc"),
                       COMMAND("g++ -c", "g++", "-std=gnu++17", "-c", "stl.cpp")),
                  2);
    bench_at_most(
        "three compiles / g++",
        race(COMMAND("aicpu-cc -c, with code for each pass", "aicpu-cc", "-c", "passes.asc"),
             COMMAND("g++ -c", "g++", "-std=gnu++17", "-c", "stl.cpp")),
        2);

    bench_heading("Ten times the kernels, each defined, declared and launched");
    bench_at_most("2,000 / 200",
                  race(COMMAND("aicpu-lint, 2,000 kernels", "aicpu-lint", "2000.aicpu", "2000.asc"),
                       COMMAND("aicpu-lint, 200 kernels", "aicpu-lint", "200.aicpu", "200.asc")),
                  10);
    return 0;
}
