/* Loads and unloads a library of operators, and prints whether "Wrong" is registered each time. */
#include <dlfcn.h>
#include <operator/aicpu_operator_abi.h>
#include <stdio.h>

static void show(const char *path)
{
    void *handle = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    printf("%s, %s\n", handle ? "loaded" : "gone",
           aicpu_abi_op_creator("Wrong") ? "registered" : "unknown");
    if (handle)
        dlclose(handle);
}

int main(int count, char **arguments)
{
    for (int round = 0; round < 2 && count > 1; round++) {
        void *library = dlopen(arguments[1], RTLD_NOW);
        show(arguments[1]);
        dlclose(library);
        show(arguments[1]);
    }
    return 0;
}
