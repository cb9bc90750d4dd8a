/* host LIBRARY SCENARIO: loads a library for the AI CPU, and launches its entries. */
#include <aicpu/aicpu.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int counter = 1000;

static void *library;

static void launch(const char *name, aclrtStream stream, int *pointer)
{
    uint32_t (*entry)(void *) = (uint32_t(*)(void *))dlsym(library, name);
    if (aicpu_launch_at(name, __FILE__, __LINE__, entry, 1, stream, &pointer, sizeof pointer))
        exit(2);
}

int main(int argc, char **argv)
{
    aclrtStream first;
    aclrtStream second;
    int *memory;
    int result[2] = { 0 };
    library = argc == 3 ? dlopen(argv[1], RTLD_NOW) : NULL;
    if (!library || aclInit(NULL) || aclrtSetDevice(0) || aclrtCreateStream(&first) ||
        aclrtCreateStream(&second) || aclrtMalloc((void **)&memory, sizeof result, 0) ||
        aclrtMemset(memory, sizeof result, 0, sizeof result))
        return 2;

    if (strcmp(argv[2], "flag") == 0) {
        launch("produce", first, memory);
        launch("consume", second, memory);
    } else if (strcmp(argv[2], "fault") == 0) {
        /* The second launch would wait for ever if the first had left the guard locked. */
        launch("fault_in_a_static_initialiser", first, NULL);
        printf("first %s, ", aclrtSynchronizeStream(first) ? "failed" : "passed");
        launch("fault_in_a_static_initialiser", second, memory);
    } else {
        launch("use_globals", first, strcmp(argv[2], "host_global") == 0 ? &counter : memory);
        if (strcmp(argv[2], "race") == 0)
            launch("use_globals", second, memory);
    }
    aclrtSynchronizeStream(first);
    const aclError error = aclrtSynchronizeStream(second);
    aclrtMemcpy(result, sizeof result, memory, sizeof result, ACL_MEMCPY_DEVICE_TO_HOST);
    printf("%d %d\n", error, result[0]);
    return aclrtFree(memory) || aclrtDestroyStream(first) || aclrtDestroyStream(second) ||
           aclrtResetDevice(0) || aclFinalize();
}
