/* mutate.c: preloaded into an example, this runs its main() once for each trial, in a child.
 *
 * The first trial is the example as it is. Each other one drops one flag pair, barrier or step of a
 * queue. A trial that has a race runs again with each cure that it is given, until it is clean.
 * The output names the steps, with parentheses around those whose loss makes no race.
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shim.h"

static int (*example_main)(int, char **, char **);

/* The example checks its own results, and fails if a kernel deadlocks. */
static void run_example(int argc, char **argv, char **environment)
{
    fflush(stdout);
    if (!fork()) {
        const int result =
            !freopen("/dev/null", "w", stdout) || example_main(argc, argv, environment);
        judge_remaining_runs();
        exit(result);
    }
    int status;
    if (wait(&status) < 0 || status)
        give_up("the example has failed");
}

static int run_trials(int argc, char **argv, char **environment)
{
    struct trial *trial = shared_trial =
        mmap(NULL, sizeof *trial, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    intercept_reports();
    struct trial whole = { "as it is" };
    *trial = whole;
    do
        run_example(argc, argv, environment);
    while (trial_take_advice(trial));
    whole = *trial;
    printf("%zu cures;", whole.cure_count);

    for (size_t i = 0; i < whole.droppable_count; i++) {
        *trial = whole;
        trial->dropped = whole.droppable[i].site;
        snprintf(trial->name, sizeof trial->name, "without %s", whole.droppable[i].name);
        do
            run_example(argc, argv, environment);
        while (trial_take_advice(trial));
        printf(trial->cure_count > whole.cure_count ? " %s" : " (%s)", whole.droppable[i].name);
    }
    putchar('\n');
    return EXIT_SUCCESS;
}

typedef int start_function(void *, int, char **, void *, void *, void *, void *);
start_function __libc_start_main;

int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *unload,
                      void *stack)
{
    example_main = main;
    return REAL_SYMBOL(__libc_start_main, "__libc_start_main")(run_trials, argc, argv, init, fini,
                                                               unload, stack);
}
