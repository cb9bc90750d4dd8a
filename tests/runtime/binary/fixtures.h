/* fixtures.h: what the suites of binaries share. Each test runs in a new, empty folder. */
#ifndef TESTS_BINARY_FIXTURES_H
#define TESTS_BINARY_FIXTURES_H

#include "runtime/binary/library/kernels.h"
#include "runtime/fixtures.h"

/* Lists every kernel of the library, which it calls libk.so. */
extern const char manifest_text[];

struct bytes {
    char *data;
    size_t size;
};

void start_in_new_folder(void);
void remove_folder(void);

/* The test library. Each call gives the same memory, which a test may edit. */
struct bytes library_bytes(void);

/* Each makes the folders on its path. */
void write_bytes(const char *path, struct bytes bytes);
void write_text(const char *path, const char *text);

aclError load_file(const char *path, int mode, aclrtBinHandle *binary);
aclError load_bytes(struct bytes bytes, int mode, aclrtBinHandle *binary);

/* Writes libk.json and libk.so, and loads them in this mode. */
aclrtBinHandle new_binary(int mode);
aclrtFuncHandle function_of(aclrtBinHandle binary, const char *kernel);

aclError launch_for(aclrtFuncHandle function, aclrtStream stream, atomic_int *result);

/* Runs a kernel on the default stream, and returns its result. */
int result_of(aclrtFuncHandle function);

#endif
