/* services.h: what the runtime lends to the libraries that extend it. They are built and installed
 * with it, so this is no interface for programs, and may change. */
#ifndef AICPU_CORE_SERVICES_H
#define AICPU_CORE_SERVICES_H

#include "core/memory.h"
#include "core/observer.h"
#include "core/source.h"

/* Most members are the function of that name, with the usual prefix. */
struct aicpu_services {
    /* Fails once the runtime has been used. */
    bool (*attach_checker)(struct aicpu_observer *observer, const struct aicpu_provider *provider);
    void (*condemn)(void);
    const struct aicpu_site *(*site_of_call)(void);
    const char *(*site_place)(const struct aicpu_site *site);
    bool (*source_find)(char place[AICPU_PLACE_SIZE], const uintptr_t *addresses, size_t count);
    __attribute__((format(printf, 2, 3))) void (*report_error)(const char *kind, const char *format,
                                                               ...);
    __attribute__((format(printf, 2, 3))) void (*report_warning)(const char *kind,
                                                                 const char *format, ...);
    void (*run_shield)(bool is_raised);
};

__attribute__((visibility("default"))) const struct aicpu_services *aicpu_abi_services(void);

#endif
