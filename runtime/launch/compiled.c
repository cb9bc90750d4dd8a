/* compiled.c: the runtime functions that a <<<>>> launch calls, once aicpu-cc has compiled it.
 *
 * `place` is the launch's static record in the user's program. Its first launch makes the runtime's
 * own site from it, and stores that there. */
#include "launch/compiled.h"

#include "binary/core_kernel.h"
#include "core/base/log.h"
#include "core/fault/guarded_run.h"
#include "launch/validate.h"

static aclError prepare(struct aicpu_abi_site *place, const struct aicpu_abi_signature *by_value,
                        const struct aicpu_engine *engine, const struct aicpu_site **site)
{
    /* Acquire: pairs with the release below. */
    *site = __atomic_load_n(&place->prepared, __ATOMIC_ACQUIRE);
    if (__builtin_expect(*site != NULL, 1))
        return ACL_SUCCESS;

    struct aicpu_site wanted = {
        .name = place->kernel, .file = place->file, .line = place->line, .engine = engine
    };
    AICPU_TRY(by_value ? aicpu_thunk_for_trampoline(by_value->params, by_value->param_count,
                                                    &wanted.thunk)
                       : aicpu_thunk_for_buffer(AICPU_TRAMPOLINE_BUFFER, &wanted.thunk));
    AICPU_TRY(aicpu_site_intern(&wanted, site));
    __atomic_store_n(&place->prepared, (void *)*site, __ATOMIC_RELEASE);
    return ACL_SUCCESS;
}

/* A launch has no result to check, so its refusal is also printed, once for each place. */
static void report_refusal(const struct aicpu_abi_site *place, const struct aicpu_site *site)
{
    if (!aicpu_is_forked && (!site || aicpu_site_claim_report(site)))
        aicpu_log_error("launch", "%s did not run: %s\n  launched at %s:%u", place->kernel,
                        aicpu_error_latest(), place->file, place->line);
}

static aclError begin(struct aicpu_abi_site *place, const struct aicpu_abi_signature *by_value,
                      const struct aicpu_engine *engine, struct aicpu_kernel_call *call)
{
    AICPU_TRY(aicpu_enter("the launch", NULL, AICPU_REFUSED));
    return prepare(place, by_value, engine, &call->site);
}

void aicpu_abi_launch_buffer(struct aicpu_abi_site *site,
                             const struct aicpu_abi_signature *signature, void (*kernel)(void),
                             long long blocks, void *stream, const void *args, size_t size)
{
    struct aicpu_kernel_call call = { .trampoline = signature->trampoline, .function = kernel };
    if (begin(site, NULL, NULL, &call) || aicpu_launch_buffer(&call, blocks, stream, args, size))
        report_refusal(site, call.site);
}

static aclError submit_on_engine(struct aicpu_stream *stream, struct aicpu_kernel_call call,
                                 const void *const *values)
{
    struct aicpu_launch_options options = { 0 };
    if (aicpu_launch_limit_cores(&options, stream))
        call.options = &options;
    return aicpu_kernel_submit_values(stream, &call, values);
}

void aicpu_launch_on(const struct aicpu_engine *engine, struct aicpu_abi_site *place,
                     const struct aicpu_abi_signature *signature, void (*kernel)(void),
                     long long blocks, void *stream, const void *const *values)
{
    struct aicpu_kernel_call call = { .trampoline = signature->trampoline, .function = kernel };
    if (engine && aicpu_intercepted_launch) {
        if (!prepare(place, signature, engine, &call.site))
            *aicpu_intercepted_launch = call;
        return;
    }
    struct aicpu_stream *target;
    if (begin(place, signature, engine, &call) ||
        aicpu_launch_begin(&call, blocks, stream, &target) ||
        (engine ? submit_on_engine(target, call, values)
                : aicpu_kernel_submit_values(target, &call, values)))
        report_refusal(place, call.site);
}

void aicpu_abi_launch_values(struct aicpu_abi_site *site,
                             const struct aicpu_abi_signature *signature, void (*kernel)(void),
                             long long blocks, void *stream, const void *const *values)
{
    aicpu_launch_on(NULL, site, signature, kernel, blocks, stream, values);
}

void aicpu_abi_uncaught_exception(const char *what)
{
    if (what)
        aicpu_run_mark_failed("uncaught exception: %s", what);
    else
        aicpu_run_mark_failed("uncaught exception, of a type other than std::exception");
}
