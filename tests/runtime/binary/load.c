/* load.c: loading and unloading binaries, and finding their libraries. */
#include <dlfcn.h>
#include <elf.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/binary/fixtures.h"

TestSuite(binary_load, .init = start_in_new_folder, .fini = remove_folder);

static aclrtBinHandle binary;
static aclrtFuncHandle function;

static struct bytes library_of_version(int version)
{
    const struct bytes bytes = library_bytes();
    const size_t length = strlen(VERSION_TEXT) - 1;
    char *text = memmem(bytes.data, bytes.size, VERSION_TEXT, length);
    cr_assert(text);
    text[length] = (char)('0' + version);
    return bytes;
}

static int version_in(const char *manifest, int mode)
{
    assert_ok(load_file(manifest, mode, &binary));
    return result_of(function_of(binary, "Version"));
}

static bool is_loaded(const char *path)
{
    void *handle = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    return handle && dlclose(handle) == 0;
}

Test(binary_load, mode_0_searches_each_place_in_order)
{
    setenv("ASCEND_HOME_PATH", "home", 1);
    setenv("ASCEND_CUSTOM_OPP_PATH", "none:custom", 1);
    setenv("AICPU_KERNEL_PATH", ":none:listed:", 1);
    write_text("a/config/k.json", manifest_text);
    const char *const last_to_first[] = {
        "home/opp/vendors/cust/aicpu/kernel/libk.so",
        "custom/op_impl/cpu/aicpu_kernel/impl/libk.so",
        "a/aicpu_kernel/impl/libk.so",
        "a/kernel/aicpu_kernels_device/libk.so",
        "a/kernel/libk.so",
        "a/config/libk.so",
        "listed/libk.so",
    };
    for (int i = 0; i < (int)COUNT_OF(last_to_first); i++) {
        write_bytes(last_to_first[i], library_of_version(i));
        assert_equal(version_in("a/config/k.json", 0), i);
    }
}

Test(binary_load, mode_0_takes_nothing_that_another_user_put_in_a_shared_folder)
{
    write_text("config/k.json", manifest_text);
    write_bytes("kernel/libk.so", library_of_version(1));
    write_bytes("aicpu_kernel/impl/libk.so", library_of_version(2));
    assert_equal(chmod(".", 01777), 0);
    assert_equal(version_in("config/k.json", 0), 1);
    if (chown("kernel", geteuid() + 1, (gid_t)-1) != 0)
        cr_skip_test("only root can give a folder to another user");
    assert_equal(version_in("config/k.json", 0), 2);
    assert_equal(chown("aicpu_kernel", geteuid() + 1, (gid_t)-1), 0);
    assert_fails(load_file("config/k.json", 0, &binary), ACL_ERROR_RT_FILE_OPEN, "cannot find");
}

static void write_package(struct bytes library)
{
    write_text("config/k.json", manifest_text);
    write_text("kernel/damaged.tar.gz", "not an archive");
    write_bytes("aicpu_kernels_device/libk.so", library);
    char *words[] = { "tar", "czf", "kernel/next", "./aicpu_kernels_device", NULL };
    pid_t child;
    assert_equal(posix_spawnp(&child, "tar", NULL, NULL, words, environ), 0);
    assert_equal(waitpid(child, NULL, 0), child);
    assert_equal(rename("kernel/next", "kernel/package.tar.gz"), 0);
}

Test(binary_load, mode_0_reads_each_archive_once)
{
    write_package(library_bytes());
    for (int i = 1; i <= 2; i++) {
        assert_ok(load_file("config/k.json", 0, &binary));
        assert_equal(result_of(function_of(binary, "Count")), i);
        assert_ok(aclrtBinaryUnLoad(binary));
        setenv("PATH", "/nowhere", 1); /* from now on, a run of tar prints a warning */
    }
    cr_assert_str_empty(take_stderr());
}

Test(binary_load, a_new_archive_never_runs_the_old_code)
{
    for (int i = 1; i <= 2; i++) {
        write_package(library_of_version(i));
        assert_equal(version_in("config/k.json", 0), i);
    }
}

Test(binary_load, a_function_of_the_c_library_is_no_kernel)
{
    assert_ok(load_bytes(library_bytes(), 2, &binary));
    assert_fails(aclrtRegisterCpuFunc(binary, "send", "Send", &function),
                 ACL_ERROR_RT_SYMBOL_NOT_FOUND, "does not export a function named send");
}

Test(binary_load, mode_0_needs_only_the_libraries_that_are_used)
{
    write_text("k.json",
               "{\"A\": {\"opInfo\": {\"kernelSo\": \"liba.so\", \"functionName\": \"a\"}},"
               " \"B\": {\"opInfo\": {\"kernelSo\": \"libk.so\", \"functionName\": "
               "\"count_entry\"}}, \"C\": 3}");
    write_bytes("libk.so", library_bytes());
    assert_ok(load_file("k.json", 0, &binary));
    assert_equal(remove("k.json"), 0);
    assert_equal(chdir("/"), 0);
    assert_equal(result_of(function_of(binary, "B")), 1);
    assert_fails(aclrtBinaryGetFunction(binary, "A", &function), ACL_ERROR_RT_FILE_OPEN,
                 "cannot find liba.so, which k.json names for the kernel A");
    assert_has(take_stderr(), "add its folder to AICPU_KERNEL_PATH");
    assert_fails(aclrtBinaryGetFunction(binary, "C", &function), ACL_ERROR_PARSE_FILE,
                 "the kernel C has no \"functionName\"");
    assert_fails(aclrtBinaryGetFunction(binary, "D", &function), ACL_ERROR_RT_KERNEL_LOOKUP,
                 "one of its keys: A, B, C");
}

Test(binary_load, mode_1_takes_the_library_with_the_files_name)
{
    char text[2048];
    snprintf(text, sizeof text, "\xEF\xBB\xBF%s\r\n", manifest_text);
    write_text("my ops.v2.json", text);
    write_bytes("libk.so", library_of_version(1));
    assert_fails(load_file("my ops.v2.json", 1, &binary), ACL_ERROR_RT_FILE_OPEN, "/my ops.v2.so");
    write_bytes("my ops.v2.so", library_of_version(2));
    assert_equal(version_in("my ops.v2.json", 1), 2);
}

Test(binary_load, a_lazy_load_leaves_the_library_to_the_first_function)
{
    write_text("libk.json", manifest_text);
    aclrtBinaryLoadOption options[] = {
        { ACL_RT_BINARY_LOAD_OPT_LAZY_LOAD, { .isLazyLoad = 1 } },
        { ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE, { .cpuKernelMode = 1 } },
    };
    assert_ok(
        aclrtBinaryLoadFromFile("libk.json", &(aclrtBinaryLoadOptions){ options, 2 }, &binary));
    write_bytes("libk.so", library_bytes());
    assert_equal(result_of(function_of(binary, "Count")), 1);
}

Test(binary_load, mode_2_copies_the_bytes_and_takes_names)
{
    assert_ok(load_bytes(library_of_version(3), 2, &binary));
    library_of_version(4);
    assert_fails(aclrtBinaryGetFunction(binary, "V", &function), ACL_ERROR_RT_KERNEL_LOOKUP,
                 "aclrtRegisterCpuFunc first");
    assert_ok(aclrtRegisterCpuFunc(binary, "version_entry", "V", &function));
    assert_equal(result_of(function), 3);
    cr_assert(function_of(binary, "V") == function);
    assert_fails(aclrtRegisterCpuFunc(binary, "count_entry", "V", &function),
                 ACL_ERROR_RT_KERNEL_DUPLICATE, "named V already");
    assert_fails(aclrtRegisterCpuFunc(binary, "absent", "A", &function),
                 ACL_ERROR_RT_SYMBOL_NOT_FOUND, "extern \"C\"");
    assert_ok(aclrtSetDevice(1));
    assert_fails(launch_for(function, NULL, NULL), ACL_ERROR_RT_INVALID_DEVICE_FUNCTION,
                 "V was loaded on device 0");
}

Test(binary_load, a_function_describes_itself)
{
    binary = new_binary(1);
    function = function_of(binary, "Sum");
    char name[4];
    assert_invalid(aclrtGetFunctionName(function, 3, name), "takes 4 bytes");
    assert_ok(aclrtGetFunctionName(function, 4, name));
    cr_assert_str_eq(name, "Sum");
    int64_t type;
    assert_ok(aclrtGetFunctionAttribute(function, ACL_FUNC_ATTR_KERNEL_TYPE, &type));
    assert_equal(type, ACL_KERNEL_TYPE_AICPU);
    aclrtBinHandle owner;
    assert_ok(aclrtFunctionGetBinary(function, &owner));
    cr_assert(owner == binary);
}

Test(binary_load, bad_json_is_refused_by_name)
{
    assert_fails(load_file("k.json", 0, &binary), ACL_ERROR_INVALID_FILE, "cannot read k.json");
    assert_fails(load_file(".", 0, &binary), ACL_ERROR_INVALID_FILE, "Is a directory");
    const char *const cases[][2] = {
        { "", "k.json:1:0:" },
        { "{\n\"A\": {,}}", "k.json:2:7:" },
        { "[]", "k.json lists no kernel; it must look like {" },
        { "{\"A\": {\"opInfo\": {\"functionName\": 1}}}", "lists no kernel" },
        { "{\"A\": {\"opInfo\": {\"functionName\": \"a\"}}}", "A has no \"kernelSo\"" },
        { "{\"A\": {\"opInfo\": {\"functionName\": \"a\", \"kernelSo\": \"x/a.so\"}}}",
          "with no folder" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("k.json", cases[i][0]);
        assert_fails(load_file("k.json", 0, &binary), ACL_ERROR_PARSE_FILE, cases[i][1]);
    }
}

static void assert_library_refused(struct bytes bytes, const char *part)
{
    write_bytes("libk.so", bytes);
    assert_fails(load_file("libk.json", 1, &binary), ACL_ERROR_INVALID_FILE, part);
    assert_has(take_stderr(), "/libk.so");
    assert_fails(load_bytes(bytes, 2, &binary), ACL_ERROR_INVALID_FILE, part);
}

Test(binary_load, a_bad_library_is_refused_by_name)
{
    write_text("libk.json", manifest_text);
    const struct bytes bytes = library_bytes();
    Elf64_Ehdr *header = (Elf64_Ehdr *)bytes.data;
    assert_library_refused((struct bytes){ "text", 4 }, "is not an ELF file");
    assert_library_refused((struct bytes){ bytes.data, 2000 }, "cut short after 2000 bytes");
    header->e_type = ET_REL;
    assert_library_refused(bytes, "link it with -shared");
    header->e_machine = header->e_machine == EM_AARCH64 ? EM_X86_64 : EM_AARCH64;
    assert_library_refused(bytes, "aarch64-target-linux-gnu-g++ compiles it for this machine");
}

Test(binary_load, bad_options_are_refused)
{
    aclrtBinaryLoadOption magic = { .type = ACL_RT_BINARY_LOAD_OPT_MAGIC, .value.magic = 1 };
    assert_fails(aclrtBinaryLoadFromFile("k.o", &(aclrtBinaryLoadOptions){ &magic, 1 }, &binary),
                 ACL_ERROR_RT_PARAM_INVALID, "the magic is 0x1");
    assert_fails(load_file("k.json", 2, &binary), ACL_ERROR_RT_PARAM_INVALID, "mode 0 or 1");
    assert_fails(load_bytes(library_bytes(), 1, &binary), ACL_ERROR_RT_PARAM_INVALID, "mode 2");
    assert_invalid(load_bytes((struct bytes){ "", 0 }, 2, &binary), "the length is 0");
    assert_invalid(load_bytes((struct bytes){ edge_of_memory(), 8 }, 2, &binary), "cannot all be");
}

Test(binary_load, a_missing_symbol_spoils_only_its_kernel)
{
    binary = new_binary(0);
    assert_fails(aclrtBinaryGetFunction(binary, "Absent", &function), ACL_ERROR_RT_SYMBOL_NOT_FOUND,
                 "libk.so does not export a function named absent_entry");
    assert_equal(result_of(function_of(binary, "Count")), 1);
}

Test(binary_load, an_unload_ends_the_handles_and_the_globals)
{
    binary = new_binary(1);
    function = function_of(binary, "Count");
    assert_equal(result_of(function), 1);
    aclrtBinHandle second;
    assert_ok(load_file("libk.json", 1, &second));
    assert_ok(aclrtBinaryUnLoad(binary));
    assert_fails(launch_for(function, NULL, NULL), ACL_ERROR_RT_INVALID_HANDLE, "destroyed");
    assert_fails(aclrtBinaryUnLoad(binary), ACL_ERROR_RT_INVALID_HANDLE, "destroyed");
    assert_equal(result_of(function_of(second, "Count")), 2);
    assert_ok(aclrtBinaryUnLoad(second));
    assert_ok(load_file("libk.json", 1, &binary));
    assert_equal(result_of(function_of(binary, "Count")), 1);
}

Test(binary_load, an_unload_loses_no_pending_work)
{
    binary = new_binary(1);
    aclrtStream stream = new_stream();
    static atomic_int waiter;
    static atomic_int count;
    assert_ok(launch_for(function_of(binary, "Wait"), stream, &waiter));
    assert_ok(launch_for(function_of(binary, "Count"), stream, &count));
    await_at_least(&waiter, 1);
    assert_ok(aclrtBinaryUnLoad(binary));
    cr_assert(is_loaded("./libk.so"));
    waiter = 2;
    assert_ok(aclrtSynchronizeStream(stream));
    assert_equal(count, 1);
    assert_ok(load_bytes(library_bytes(), 2, &binary));
    cr_assert_not(is_loaded("./libk.so"));
}

Test(binary_load, a_new_build_never_runs_the_old_code)
{
    binary = new_binary(1);
    cr_assert(dlopen("./libk.so", RTLD_LAZY)); /* it now outlasts the unload, as C++ ones may */
    assert_ok(aclrtBinaryUnLoad(binary));
    write_bytes("libk.so", library_of_version(2));
    assert_equal(version_in("libk.json", 1), 2);
}

Test(binary_load, loads_from_memory_leave_nothing_open)
{
    const int first_free = dup(0);
    close(first_free);
    for (int i = 0; i < 5; i++) {
        assert_ok(load_bytes(library_of_version(i), 2, &binary));
        assert_ok(aclrtRegisterCpuFunc(binary, "version_entry", "V", &function));
        assert_equal(result_of(function), i);
        assert_ok(aclrtBinaryUnLoad(binary));
    }
    assert_equal(dup(0), first_free);
}

Test(binary_load, bytes_that_cannot_be_unloaded_are_kept_only_once)
{
    const int descriptor = dup(0); /* the first copy will get this one */
    close(descriptor);
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)getpid(), descriptor);
    const int versions[] = { 1, 1, 2, 1 };
    const int counts[] = { 1, 2, 1, 3 };
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        assert_ok(load_bytes(library_of_version(versions[i]), 2, &binary));
        cr_assert(dlopen(path, RTLD_LAZY | RTLD_NOLOAD)); /* as the checker does */
        assert_ok(aclrtRegisterCpuFunc(binary, "count_entry", "Count", &function));
        assert_equal(result_of(function), counts[i]);
        assert_ok(aclrtBinaryUnLoad(binary));
    }
    assert_equal(dup(0), descriptor + 1);
}

Test(binary_load, an_unload_in_another_context_draws_a_warning)
{
    binary = new_binary(1);
    new_context(0);
    assert_ok(aclrtBinaryUnLoad(binary));
    assert_has(take_stderr(), "was loaded in another context");
}
