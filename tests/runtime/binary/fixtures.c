#include "runtime/binary/fixtures.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENTRY(kernel, symbol)                                                                      \
    "\"" kernel "\": {\"opInfo\": {\"opKernelLib\": \"AICPUKernel\", \"kernelSo\": \"libk.so\", "  \
    "\"functionName\": \"" symbol "\"}}"

// clang-format off
const char manifest_text[] = "{"
    ENTRY("Sum", "sum_entry") ",\r\n"
    ENTRY("Count", "count_entry") ",\r\n"
    ENTRY("Version", "version_entry") ",\r\n"
    ENTRY("Wait", "wait_entry") ",\r\n"
    ENTRY("Store", "store_entry") ",\r\n"
    ENTRY("Absent", "absent_entry") "}";
// clang-format on

static char folder[] = "/tmp/aicpu test[*]-XXXXXX";

void start_in_new_folder(void)
{
    start_on_first_of_two_devices();
    unsetenv("ASCEND_HOME_PATH");
    unsetenv("ASCEND_CUSTOM_OPP_PATH");
    unsetenv("AICPU_KERNEL_PATH");
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
    cr_redirect_stderr();
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void remove_folder(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

struct bytes library_bytes(void)
{
    static char data[4 * MIB];
    static size_t size;
    if (!size) {
        FILE *file = fopen(TEST_KERNEL_LIBRARY, "rb");
        cr_assert(file);
        size = fread(data, 1, sizeof data, file);
        fclose(file);
    }
    return (struct bytes){ data, size };
}

void write_bytes(const char *path, struct bytes bytes)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char parent[PATH_MAX];
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, 0700);
    }
    unlink(path); /* as a linker does */
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, (struct bytes){ (char *)text, strlen(text) });
}

aclError load_file(const char *path, int mode, aclrtBinHandle *binary)
{
    aclrtBinaryLoadOption option = { ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE,
                                     { .cpuKernelMode = mode } };
    return aclrtBinaryLoadFromFile(path, &(aclrtBinaryLoadOptions){ &option, 1 }, binary);
}

aclError load_bytes(struct bytes bytes, int mode, aclrtBinHandle *binary)
{
    aclrtBinaryLoadOption option = { ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE,
                                     { .cpuKernelMode = mode } };
    return aclrtBinaryLoadFromData(bytes.data, bytes.size, &(aclrtBinaryLoadOptions){ &option, 1 },
                                   binary);
}

aclrtBinHandle new_binary(int mode)
{
    write_text("libk.json", manifest_text);
    write_bytes("libk.so", library_bytes());
    aclrtBinHandle binary;
    assert_ok(load_file("libk.json", mode, &binary));
    return binary;
}

aclrtFuncHandle function_of(aclrtBinHandle binary, const char *kernel)
{
    aclrtFuncHandle function;
    assert_ok(aclrtBinaryGetFunction(binary, kernel, &function));
    return function;
}

aclError launch_for(aclrtFuncHandle function, aclrtStream stream, atomic_int *result)
{
    return aclrtLaunchKernelWithHostArgs(function, 1, stream, NULL, &result, sizeof result, NULL,
                                         0);
}

int result_of(aclrtFuncHandle function)
{
    atomic_int result = 0;
    assert_ok(launch_for(function, NULL, &result));
    assert_ok(aclrtSynchronizeStream(NULL));
    return result;
}
