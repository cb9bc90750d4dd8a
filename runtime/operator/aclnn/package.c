/* package.c: one library may register a type for which another package comes first. So what a
 * package's library registers is kept apart, under the library's path, and counts only for the
 * types that the search has led to that library. */
#include "operator/aclnn/package.h"

#include <pthread.h>
#include <string.h>

/* The path of a library that has been loaded, or a type whose kernel has been found in one. */
struct entry {
    struct entry *next;
    struct op_kernel kernel;
    char name[];
};

/* It is held while a library is loaded. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct entry *libraries;
static struct entry *types;
static const struct entry *announced;

static struct entry *find_or_add(struct entry **list, const char *name)
{
    for (struct entry *entry = *list; entry; entry = entry->next)
        if (strcmp(entry->name, name) == 0)
            return entry;
    const size_t size = strlen(name) + 1;
    struct entry *added = op_allocate(sizeof *added + size);
    memcpy(added->name, name, size);
    added->next = *list;
    return *list = added;
}

static void announce(const char *path)
{
    announced = find_or_add(&libraries, path);
    op_registry_set_package(announced);
}

/* Needs the lock. */
static aclnnStatus load(const char *type, struct op_kernel *kernel)
{
    announced = NULL;
    const aclError error = op_services()->operator_package_load(type, announce);
    op_registry_set_package(NULL);
    if (error) {
        op_core()->log_error("aclnn", "%s", op_services()->error_latest());
        return ACLNN_ERR_INNER_FIND_KERNEL_ERROR;
    }
    if (!announced)
        return nn_complain(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
                           "there is no kernel for the operator %s; link the file that has its "
                           "REGISTER_CPU_KERNEL, or add its package to ASCEND_CUSTOM_OPP_PATH. "
                           "aicpu lacks the vendor's built-in operators",
                           type);

    /* A library that was loaded earlier, because another needs it, has registered under that one.
     */
    *kernel = op_registry_pin(type, announced);
    for (const struct entry *library = libraries; library && !kernel->compute;
         library = library->next)
        *kernel = op_registry_pin(type, library);
    if (!kernel->compute)
        return nn_complain(
            ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
            "%s does not register the operator %s, although its package's JSON file says so; link "
            "the file that has its REGISTER_CPU_KERNEL into that library",
            announced->name, type);
    return ACLNN_SUCCESS;
}

aclnnStatus nn_find_kernel(const char *type, struct op_kernel *kernel)
{
    *kernel = op_registry_pin(type, NULL);
    if (kernel->compute)
        return ACLNN_SUCCESS;
    pthread_mutex_lock(&lock);
    struct entry *known = find_or_add(&types, type);
    const aclnnStatus status = known->kernel.compute ? ACLNN_SUCCESS : load(type, &known->kernel);
    *kernel = known->kernel;
    pthread_mutex_unlock(&lock);
    return status;
}
