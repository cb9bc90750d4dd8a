#include "binary/core_kernel.h"

#include <stdio.h>
#include <stdlib.h>

#include "binary/inspect.h"
#include "core/fault/guarded_run.h"
#include "core/state/error.h"

AICPU_THREAD_LOCAL struct aicpu_kernel_call *aicpu_intercepted_launch;

aclError aicpu_core_binary_check(const struct aicpu_library *library, const char *name)
{
    if (aicpu_library_function(library, AICPU_ABI_BINARY_MARK))
        return ACL_SUCCESS;
    return aicpu_fail(ACL_ERROR_INVALID_FILE,
                      "%s is a shared library, but no AI Core binary; " AICPU_BUILD_CORE_BINARY
                      ", or for AI CPU kernels pass ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE",
                      name);
}

aclError aicpu_core_kernel_find(const struct aicpu_library *library, const char *kernel,
                                struct aicpu_kernel_call *call)
{
    char *symbol;
    if (asprintf(&symbol, AICPU_ABI_BINARY_ENTRY "%s", kernel) < 0)
        return aicpu_fail_no_memory("a kernel's name");
    const aicpu_function entry = aicpu_library_function(library, symbol);
    free(symbol);
    if (!entry)
        return aicpu_fail(ACL_ERROR_RT_KERNEL_LOOKUP,
                          "the binary has no kernel named %s; pass the name without its "
                          "namespace, of a kernel that is neither static nor a template",
                          kernel);

    *call = (struct aicpu_kernel_call){ 0 };
    aicpu_intercepted_launch = call;
    entry();
    aicpu_intercepted_launch = NULL;
    if (!call->site)
        return aicpu_fail(ACL_ERROR_INVALID_FILE,
                          "%s cannot be launched; a kernel has at most %d parameters", kernel,
                          AICPU_MAX_PARAMS);
    return ACL_SUCCESS;
}

struct probe {
    const struct aicpu_site *kernel;
    struct aicpu_entry_point entry;
    void *state;
    void *zeros;
};

static void call_as_probe(void *context)
{
    const struct probe *probe = context;
    const struct aicpu_engine *engine = probe->kernel->engine;
    engine->enter(probe->state, AICPU_PROBE);
    (void)aicpu_thunk_call(probe->kernel->thunk, probe->entry.trampoline, probe->entry.function,
                           probe->zeros);
    engine->exit();
}

/* This is the probe with which every launch starts, but on the calling thread. */
aclError aicpu_core_kernel_probe(const struct aicpu_site *kernel, struct aicpu_entry_point entry,
                                 struct aicpu_core_demand *demand)
{
    const struct aicpu_signature *signature = &kernel->thunk->signature;
    const struct aicpu_engine *engine = kernel->engine;
    char *memory = calloc(1, signature->size + signature->align + 1);
    struct probe probe = { kernel, entry, NULL, memory };
    if (memory)
        probe.state = engine->open(kernel, 1, (uint32_t[AICPU_CORE_KINDS]){ 0 });
    if (!probe.state) {
        free(memory);
        return aicpu_fail_no_memory("a probe of the kernel");
    }
    if (signature->align)
        probe.zeros = memory + (-(uintptr_t)memory & (signature->align - 1));

    struct aicpu_run run;
    const bool has_succeeded = aicpu_run_guarded(&run, call_as_probe, &probe);
    engine->leave();
    *demand = engine->demand(probe.state);
    engine->close(probe.state);
    free(memory);
    return has_succeeded ? ACL_SUCCESS
                         : aicpu_fail(ACL_ERROR_INVALID_FILE, "%s cannot be launched: %s",
                                      kernel->name, run.cause);
}
