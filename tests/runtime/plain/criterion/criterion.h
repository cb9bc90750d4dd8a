/* criterion.h: stands in for the part of Criterion that the AI Core's suites use. runner.c explains
 * why. A suite that needs more of Criterion fails to compile, until that is added here. */
#ifndef TESTS_PLAIN_CRITERION_H
#define TESTS_PLAIN_CRITERION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct plain_test {
    const char *name;
    void (*body)(void);
    void (*init)(void);
    struct plain_test *next;
};

#define Test(suite, test, ...)                                                                     \
    static void suite##_##test##_test(void);                                                       \
    __attribute__((constructor)) static void suite##_##test##_register(void)                       \
    {                                                                                              \
        static struct plain_test entry = { #suite "/" #test, suite##_##test##_test, __VA_ARGS__ }; \
        plain_register(&entry);                                                                    \
    }                                                                                              \
    static void suite##_##test##_test(void)

/* The arguments after the condition are a format and its values, and may be left out. */
#define cr_assert(condition, ...)                                                                  \
    ((condition) ? (void)0 : plain_fail(__FILE__, __LINE__, #condition, " " __VA_ARGS__))
#define cr_assert_fail(...) plain_fail(__FILE__, __LINE__, "failed", " " __VA_ARGS__)

void plain_register(struct plain_test *test);
__attribute__((format(printf, 4, 5))) _Noreturn void
plain_fail(const char *file, int line, const char *condition, const char *format, ...);

#endif
