/* operator_services.h: the functions that the library of operator classes, and the checker's part
 * for them, borrow from libaicpu. Like services.h, this interface is private and may change. */
#ifndef AICPU_CORE_OPERATOR_SERVICES_H
#define AICPU_CORE_OPERATOR_SERVICES_H

#include <aicpu/abi.h>

#include "core/state/handle.h"
#include "core/state/observer.h"
#include "core/tasks/host_run.h"
#include "core/tasks/parallel.h"

/* Runs on a worker, and returns 0 for success. `args` is the launch's copy of the arguments. */
typedef int64_t aicpu_operator_entry(aicpu_function code, void *args);

/* Most members are the function of that name, with the usual prefix. */
struct aicpu_operator_services {
    const struct aicpu_observer *const *observers;
    /* This one initialises the runtime first. */
    bool (*host_run)(const struct aicpu_host_call *call);
    void (*parallel_for)(const struct aicpu_loop *loop);
    /* As snprintf, for arguments that carry their types. */
    size_t (*format)(char *text, size_t capacity, const char *format,
                     const struct aicpu_abi_value *values, unsigned count);
    __attribute__((format(printf, 1, 2))) void (*run_mark_failed)(const char *format, ...);
    bool (*copy_guarded)(void *destination, const void *source, size_t size);

    /* Names the public function that this thread is in, for those that follow. */
    void (*begin_call)(const char *name, const void *caller);
    __attribute__((format(printf, 3, 4))) void (*error_record)(aclError code, bool is_misuse,
                                                               const char *format, ...);
    const char *(*error_latest)(void);
    aclError (*operator_package_load)(const char *type, void (*announce)(const char *path));
    /* Queues one block of a kernel, which reports call `name`. */
    aclError (*launch)(const char *name, aicpu_operator_entry *entry, aicpu_function code,
                       aclrtStream stream, const void *args, size_t size);

    struct aicpu_object *(*table_take)(struct aicpu_table *table);
    void *(*table_publish)(const struct aicpu_table *table, struct aicpu_object *object);
    bool (*table_revoke)(struct aicpu_object *object, void *handle);
    void (*table_give_back)(struct aicpu_table *table, struct aicpu_object *object);
};

/* Other libraries find it in struct aicpu_services. */
extern const struct aicpu_operator_services aicpu_operator_services;

#endif
