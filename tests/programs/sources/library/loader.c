/* Opens two libraries into one namespace, calls them, and closes them; then does it all again. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void *load_and_call(const char *path, const char *name)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    int (*entry)(int) = library ? (int (*)(int))dlsym(library, name) : NULL;
    if (!entry) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    printf("%d\n", entry(7));
    return library;
}

int main(void)
{
    for (int round = 0; round < 2; round++) {
        void *first = load_and_call("./libtwice.so", "twice");
        void *second = load_and_call("./libthrice.so", "thrice");
        if (dlclose(first) != 0 || dlclose(second) != 0)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
