/* runner.c: runs Criterion suites without Criterion, and prints TAP.
 *
 * Criterion executes its own program again for each test, which a program under qemu cannot do
 * without binfmt_misc. This runner only forks, and so each test still meets a fresh runtime. An
 * argument selects tests by a pattern of the shell's kind, which is matched against "suite/test".
 */
#include <fcntl.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/plain/criterion/criterion.h"
#include "runtime/plain/criterion/redirect.h"

static struct plain_test *first_test, **end_of_tests = &first_test;
static FILE *redirected_stderr;

void plain_register(struct plain_test *test)
{
    *end_of_tests = test;
    end_of_tests = &test->next;
}

void plain_fail(const char *file, int line, const char *condition, const char *format, ...)
{
    char reason[4096];
    va_list args;
    va_start(args, format);
    vsnprintf(reason, sizeof reason, format, args);
    va_end(args);
    printf("# %s:%d: %s\n", file, line, condition);
    for (char *rest = reason, *text; (text = strsep(&rest, "\n"));)
        printf("# %s\n", text);
    fflush(stdout);
    _exit(EXIT_FAILURE);
}

void cr_redirect_stderr(void)
{
    int ends[2];
    cr_assert(pipe2(ends, O_NONBLOCK) == 0 && dup2(ends[1], STDERR_FILENO) >= 0);
    close(ends[1]);
    redirected_stderr = fdopen(ends[0], "r");
}

FILE *cr_get_redirected_stderr(void)
{
    cr_assert(redirected_stderr, "call cr_redirect_stderr() first");
    return redirected_stderr;
}

static bool passes(const struct plain_test *test)
{
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        if (test->init)
            test->init();
        test->body();
        fflush(stdout);
        _exit(EXIT_SUCCESS);
    }
    int status;
    cr_assert(child > 0 && waitpid(child, &status, 0) == child);
    if (WIFSIGNALED(status))
        printf("# the test ended with a signal: %s\n", strsignal(WTERMSIG(status)));
    return status == 0;
}

int main(int argc, char **argv)
{
    int count = 0, failures = 0;
    for (const struct plain_test *test = first_test; test; test = test->next) {
        if (argc > 1 && fnmatch(argv[1], test->name, 0) != 0)
            continue;
        const bool has_passed = passes(test);
        printf("%s %d - %s\n", has_passed ? "ok" : "not ok", ++count, test->name);
        failures += !has_passed;
    }
    printf("1..%d\n", count);
    return count && !failures ? EXIT_SUCCESS : EXIT_FAILURE;
}
