/* shapes.c: accesses of unusual sizes, and structs in calls. It is compiled as C and as C++.
 *
 * Each kernel runs on memory that is large enough, and then on memory that is one byte too short.
 * The program prints the name of each kernel that is not reported exactly in the second case. */
#include <aicpu/aicpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Weak, so that the optimiser cannot change how the function is called. */
#define OPAQUE __attribute__((weak))
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define KERNEL(name, type, statement)                                                              \
    static uint32_t name(void *args)                                                               \
    {                                                                                              \
        type *p = *(type **)args;                                                                  \
        statement;                                                                                 \
        return 0;                                                                                  \
    }

#define STRUCT(name, element, count)                                                               \
    typedef struct {                                                                               \
        element parts[count];                                                                      \
    } name;                                                                                        \
    OPAQUE name name##_make(void)                                                                  \
    {                                                                                              \
        name made = { { 1 } };                                                                     \
        return made;                                                                               \
    }                                                                                              \
    OPAQUE name name##_get(name *p)                                                                \
    {                                                                                              \
        return *p;                                                                                 \
    }                                                                                              \
    OPAQUE void name##_take(name s)                                                                \
    {                                                                                              \
        (void)s;                                                                                   \
    }                                                                                              \
    KERNEL(name##_passed, name, name##_take(*p))                                                   \
    KERNEL(name##_returned, name, name##_get(p))                                                   \
    KERNEL(name##_stored, name, *p = name##_make())
// NOLINTEND(bugprone-macro-parentheses)
// clang-format off
#define STRUCTS(X) \
    X(bytes_3, char, 3) X(bytes_5, char, 5) X(bytes_6, short, 3) X(bytes_7, char, 7) \
    X(bytes_8, int, 2) X(bytes_12, float, 3) X(bytes_16, long, 2) X(bytes_24, long, 3) \
    X(bytes_200, double, 25)
// clang-format on
STRUCTS(STRUCT)

OPAQUE void take_five(bytes_16 a, bytes_16 b, bytes_16 c, bytes_16 d, bytes_16 e) {}
KERNEL(passed_after_the_registers, bytes_16, bytes_16 z = { { 0 } }; take_five(z, z, z, z, *p))

typedef struct __attribute__((packed)) {
    unsigned low : 3, high : 20;
} bits;
typedef float vector __attribute__((vector_size(32)));
#define KEEP(type, value)                                                                          \
    type kept = value;                                                                             \
    __asm__ volatile("" ::"m"(kept))
KERNEL(bit_field_loaded, bits, KEEP(int, p->high))
KERNEL(bit_field_stored, bits, p->high = 1)
KERNEL(vector_loaded, vector, KEEP(vector, *p))
KERNEL(vector_stored, vector, vector ones = { 1 }; *p = ones)
KERNEL(long_double_loaded, long double, KEEP(long double, *p))
KERNEL(long_double_stored, long double, *p = 1)

#define ROW(name, size) { #name, name, size },
#define ROWS(name, element, count)                                                                 \
    ROW(name##_passed, sizeof(name))                                                               \
    ROW(name##_returned, sizeof(name)) ROW(name##_stored, sizeof(name))

static const struct {
    const char *name;
    uint32_t (*kernel)(void *);
    size_t size;
} rows[] = { STRUCTS(ROWS) ROW(passed_after_the_registers, 16) ROW(bit_field_loaded, 3)
                 ROW(bit_field_stored, 3) ROW(vector_loaded, 32) ROW(vector_stored, 32)
                     ROW(long_double_loaded, 10) ROW(long_double_stored, 10) };

// One process for each run, because the checker reports only one bug for each line.
static int status_of(uint32_t (*kernel)(void *), size_t size)
{
    fflush(stdout);
    if (fork() == 0) {
        void *memory;
        exit(aclrtSetDevice(0) || aclrtMalloc(&memory, size, ACL_MEM_MALLOC_HUGE_FIRST) ||
             aclrtMemset(memory, size, 0, size) ||
             aicpu_launch(kernel, 1, NULL, &memory, sizeof memory) ||
             aclrtSynchronizeStream(NULL) || aclrtFree(memory));
    }
    int status;
    wait(&status);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int main(void)
{
    size_t count = 0;
    for (; count < sizeof rows / sizeof *rows; count++) {
        const size_t size = rows[count].size;
        if (status_of(rows[count].kernel, size == 10 ? sizeof(long double) : size) != 0 ||
            status_of(rows[count].kernel, size - 1) != 66)
            puts(rows[count].name);
    }
    printf("%zu kernels\n", count);
    return 0;
}
