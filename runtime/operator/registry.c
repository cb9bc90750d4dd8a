#include "operator/registry.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/list.h"

struct registration {
    struct aicpu_link link;
    struct op_kernel kernel;
    void (*destroy)(void *creator);
    const void *module;
    const void *package;
    bool is_pinned;
    char type[];
};

/* A library registers under the dynamic loader's lock, so nothing calls the loader under this one.
 */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct aicpu_link registrations = LIST_INITIALIZER(registrations); /* oldest first */
static _Thread_local const void *current_package;

static void lock(void)
{
    op_core()->cancel_disable();
    pthread_mutex_lock(&mutex);
}

static void unlock(void)
{
    pthread_mutex_unlock(&mutex);
    op_core()->cancel_enable();
}

/* A death test forks, and may then run an operator. */
__attribute__((constructor)) static void survive_forks(void)
{
    pthread_atfork(lock, unlock, unlock);
}

static struct registration *registration_at(struct aicpu_link *link)
{
    return container_of(link, struct registration, link);
}

void op_registry_set_package(const void *package)
{
    current_package = package;
}

void aicpu_abi_op_register(const void *module, const char *type, void *creator,
                           aicpu_op_compute *compute, void (*destroy)(void *creator))
{
    const size_t size = strlen(type) + 1;
    struct registration *added = op_allocate(sizeof *added + size);
    added->kernel = (struct op_kernel){ compute, creator };
    added->destroy = destroy;
    added->module = module;
    added->package = current_package;
    memcpy(added->type, type, size);
    lock();
    list_append(&registrations, &added->link);
    unlock();
}

/* A pinned module comes here only at the exit, when a stream may still be running its kernels. */
void aicpu_abi_op_unregister(const void *module)
{
    struct aicpu_link removed = LIST_INITIALIZER(removed);
    lock();
    list_for_each(link, &registrations) {
        if (registration_at(link)->module == module && !registration_at(link)->is_pinned) {
            list_remove(link);
            list_append(&removed, link);
        }
    }
    unlock();
    list_for_each(link, &removed) {
        struct registration *registration = registration_at(link);
        registration->destroy(registration->kernel.creator);
        free(registration);
    }
}

/* Needs the lock. */
static struct registration *find(const char *type, bool in_any_package, const void *package)
{
    list_for_each(link, &registrations) {
        struct registration *registration = registration_at(link);
        if ((in_any_package || registration->package == package) &&
            strcmp(registration->type, type) == 0)
            return registration;
    }
    return NULL;
}

struct op_kernel op_registry_find(const char *type)
{
    lock();
    const struct registration *found = find(type, true, NULL);
    const struct op_kernel kernel = found ? found->kernel : (struct op_kernel){ 0 };
    unlock();
    return kernel;
}

struct op_kernel op_registry_pin(const char *type, const void *package)
{
    lock();
    struct registration *found = find(type, false, package);
    const struct op_kernel kernel = found ? found->kernel : (struct op_kernel){ 0 };
    const bool is_new = found && !found->is_pinned;
    if (found)
        found->is_pinned = true;
    unlock();

    /* For the program itself, which is never unloaded, this finds nothing. */
    Dl_info module;
    if (is_new && dladdr((void *)kernel.compute, &module))
        dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    return kernel;
}

void *aicpu_abi_op_creator(const char *type)
{
    return op_registry_find(type).creator;
}

size_t aicpu_abi_op_types(char *names, size_t capacity)
{
    size_t total = 0;
    lock();
    list_for_each(link, &registrations) {
        const struct registration *registration = registration_at(link);
        if (find(registration->type, true, NULL) != registration)
            continue;
        const size_t size = strlen(registration->type) + 1;
        if (total + size <= capacity)
            memcpy(names + total, registration->type, size);
        total += size;
    }
    unlock();
    return total;
}
