/* services.h: the functions that libaicpu offers to its extensions: the AI Core library, the
 * operator library and the checker. They are built and installed together, so this interface is
 * private and may change. */
#ifndef AICPU_CORE_SERVICES_H
#define AICPU_CORE_SERVICES_H

#include <aicpu/abi.h>

#include "core/aicore_hooks.h"
#include "core/base/debugger.h"
#include "core/base/symbolize.h"
#include "core/fault/guarded_run.h"
#include "core/memory/memory.h"
#include "core/state/chip.h"
#include "core/state/host_cures.h"
#include "core/state/observer.h"
#include "core/state/settings.h"
#include "core/stream/engine.h"

/* Most members are the function of that name, with the usual prefix. */
struct aicpu_services {
    /* Fails once the runtime has been used. */
    bool (*attach_checker)(struct aicpu_observer *observer, const struct aicpu_allocator *allocator,
                           const struct aicpu_aicore_hooks *hooks);
    const struct aicpu_aicore_hooks *const *aicore_hooks;
    const struct aicpu_observer *const *observers;
    const struct aicpu_operator_services *operators;
    const struct aicpu_settings *settings;
    void (*set_failure_exit)(void);
    bool (*settings_expand_path)(char path[PATH_MAX], const char *pattern);
    const struct aicpu_site *(*site_of_call)(void);
    const char *(*site_place)(const struct aicpu_site *site);
    bool (*host_cure_print)(FILE *out, aicpu_cure cure, const char *first, const char *second);
    const _Atomic uint32_t *log_round;
    bool (*source_is_assignment)(uintptr_t address);
    bool (*symbolize)(char place[AICPU_PLACE_SIZE], const uintptr_t *addresses, size_t count);
    __attribute__((format(printf, 2, 3))) void (*log_error)(const char *kind, const char *format,
                                                            ...);
    __attribute__((format(printf, 2, 3))) void (*log_warning)(const char *kind, const char *format,
                                                              ...);
    bool (*debugger_stops_at)(enum aicpu_severity severity);
    void *(*intern)(const void *key, void **root, int (*compare)(const void *, const void *));
    void (*cancel_disable)(void);
    void (*cancel_enable)(void);
    void (*run_push_cleanup)(void (*function)(void *), void *argument);
    void (*run_pop_cleanup)(void);
    struct aicpu_run *(*run_current)(void);
    __attribute__((format(printf, 1, 2))) void (*run_fail)(const char *format, ...);
    bool (*site_claim_report)(const struct aicpu_site *site);
    struct aicpu_allocation (*memory_find)(const void *address);
    int (*pool_begin_blocking)(void);
    void (*pool_end_blocking)(void);
    const struct aicpu_chip *(*chip)(void);
    bool (*chip_is_chosen)(void); /* by AICPU_SOC */
    uint32_t (*thread_core_limit)(enum aicpu_core_kind kind);
    void (*launch_on)(const struct aicpu_engine *engine, struct aicpu_abi_site *site,
                      const struct aicpu_abi_signature *signature, void (*kernel)(void),
                      long long blocks, void *stream, const void *const *values);
};

/* The symbol has the number of libaicpu-aicore's soname. An upgrade leaves the older library of
 * that name in place, and it must not take this table for the one that it knows. */
__attribute__((visibility("default"))) const struct aicpu_services *
aicpu_abi_services(void) __asm__("aicpu_abi_services_2");

#endif
