/* engine.c: runs an AI Core kernel. libaicpu calls these functions, as core/stream/engine.h says.
 *
 * 1. open_launch() makes the state that the cores will share.
 * 2. The kernel is called once as a probe. aicpu-cc begins every kernel with a prologue, which
 *    calls aicpu_abi_core_begin() and then returns. That tells us which cores the kernel needs.
 * 3. For each core, a worker calls enter_core(), the kernel, exit_core(), stop_core() and
 *    leave_core(). If the kernel fails, exit_core() is skipped.
 * 4. close_launch() prints the cores' output, and frees the state.
 */
#include <stdio.h>
#include <stdlib.h>

#include "aicore/debug/print.h"
#include "aicore/hazard/hazards.h"
#include "aicore/issue/shared_product.h"
#include "aicore/issue/withheld.h"
#include "aicore/launch/kernel_type.h"
#include "aicore/launch/mismatch.h"
#include "aicore/memory/buffers.h"
#include "aicore/scalar/element.h"
#include "aicore/sync/blocking.h"
#include "aicore/sync/cross_core.h"
#include "aicore/sync/leftovers.h"
#include "aicore/undefined/flow.h"
#include "core/base/debugger.h"
#include "core/base/spin.h"

#define CUBE_DCACHE_BYTES ((size_t)16 << 10)
#define VECTOR_DCACHE_BYTES ((size_t)32 << 10)

_Thread_local int64_t aicpu_abi_core_block_idx;
_Thread_local int64_t aicpu_abi_core_block_num;
_Thread_local int64_t aicpu_abi_core_sub_block_idx;
_Thread_local int64_t aicpu_abi_core_sub_block_num;
_Thread_local int32_t aicpu_abi_core_type;

/* A worker runs one core at a time. */
static _Thread_local struct aicore own_core;

int aicpu_abi_core_kind(void)
{
    return aicpu_abi_core_type;
}

int aicpu_abi_core_begin(const struct aicpu_abi_core_kernel *kernel, const unsigned *summary,
                         unsigned cores)
{
    struct aicore *core =
        aicore_current ? aicore_current : AICORE_ENTER("a __global__ function's body");
    AICORE_REQUIRE(cores, "only the host's pass has compiled it; the device passes must see its "
                          "definition, and for a template also its launch");
    if (core->run != AICPU_PROBE) {
        AICORE_REQUIRE(cores & core->unit, "it was not compiled for this kind of core");
        return false;
    }
    core->launch->kernel = *kernel;
    core->launch->prologue = (uintptr_t)__builtin_return_address(0) - 1;
    launch_choose_cores(core->launch, *summary);
    return true;
}

static void *open_launch(const struct aicpu_site *site, uint32_t blocks,
                         const uint32_t core_limits[AICPU_CORE_KINDS])
{
    struct aicore_launch *launch = malloc(sizeof *launch);
    if (launch)
        *launch = (struct aicore_launch){ .site = site,
                                          .start_time = aicpu_now(),
                                          .groups = blocks,
                                          .cube_limit = core_limits[AICPU_CUBE_CORE],
                                          .vector_limit = core_limits[AICPU_VECTOR_CORE],
                                          .lock = PTHREAD_MUTEX_INITIALIZER };
    return launch;
}

static void enter_core(void *state, uint32_t run)
{
    struct aicore_launch *launch = state;
    struct aicore *core = aicore_current = &own_core;
    *core = (struct aicore){
        .launch = launch, .run = run, .mask = DEFAULT_MASK, .load3d.repeat_time = 1
    };
    core->control = DEFAULT_CONTROL;
    core->follow_undefined = undefined_follow;
    launch->running++;
    if (run == AICPU_PROBE)
        return;
    core->unit = launch_unit_of(launch, run);
    core->index = launch_index_of(launch, run);
    core->arch = launch->kernel.arch;
    const uint32_t ratio = core->unit == UNIT_CUBE ? 1 : launch->vectors;
    aicpu_abi_core_type = (int32_t)core->unit;
    aicpu_abi_core_block_num = launch->groups;
    aicpu_abi_core_block_idx = core->index / ratio;
    aicpu_abi_core_sub_block_num = ratio;
    aicpu_abi_core_sub_block_idx = core->index % ratio;
    aicpu_abi_debug_thread.block = core->index / ratio;
    aicpu_abi_debug_thread.unit = core->unit;
    aicpu_abi_debug_thread.core = core->index;
    aicpu_abi_debug_thread.arch = core->arch;
    aicore_services->run_current()->sink = print_collect;
    if (aicore_check_hooks()) {
        hazards_begin(core);
        element_follow_pointers(core);
    }
    if (aicore_check_hooks())
        aicore_check_hooks()->begins(core->unit == UNIT_CUBE, core->index,
                                     core->unit == UNIT_CUBE ? CUBE_DCACHE_BYTES
                                                             : VECTOR_DCACHE_BYTES);
}

static void exit_core(void)
{
    struct aicore *core = aicore_current;
    if (core->run == AICPU_PROBE) {
        if (!launch_core_count(core->launch))
            aicore_fail_missing_prologue();
        return;
    }
    if (aicore_check_hooks()) {
        leftovers_report(core);
        aicore_check_hooks()->ends(core->launch->kernel.flushes);
    }
    cross_core_note_end(core);
}

static void stop_core(void)
{
    struct aicore *core = aicore_current;
    if (!core || !core->hazards)
        return;
    aicore_check_hooks()->follows_pointers(NULL, NULL, 0);
    hazards_end(core);
}

static void describe_failure(struct aicpu_failure *failure, bool is_late, char who[AICPU_WHO_SIZE])
{
    const struct aicore *core = aicore_current;
    const struct aicore_launch *launch = core->launch;
    failure->code = is_late || core->is_deadlocked      ? ACL_ERROR_RT_AICORE_TIMEOUT
                    : launch->vectors && !launch->cubes ? ACL_ERROR_RT_VECTOR_CORE_EXCEPTION
                                                        : ACL_ERROR_RT_AICORE_EXCEPTION;
    failure->body = launch->prologue;
    if (core->is_deadlocked)
        failure->kind = "deadlock";
    if (core->run != AICPU_PROBE)
        (void)snprintf(who, AICPU_WHO_SIZE, "on %s %" PRIu32 ", ", aicore_unit_name(core->unit),
                       core->index);
}

static void leave_core(void)
{
    struct aicore *core = aicore_current;
    if (!core)
        return;
    core->launch->running--;
    aicore_end_blocking(core);
    local_memory_release(core);
    aicore_current = NULL;
    aicpu_abi_core_type = 0;
}

static struct aicpu_core_demand demand(const void *state)
{
    const struct aicore_launch *launch = state;
    return (struct aicpu_core_demand){
        .groups = launch->groups,
        .per_group = { [AICPU_CUBE_CORE] = launch->cubes, [AICPU_VECTOR_CORE] = launch->vectors },
        .groups_at_once = launch_limited_groups(launch),
    };
}

static bool is_polling(const void *state)
{
    return ((const struct aicore_launch *)state)->is_polling;
}

static void close_launch(void *state)
{
    struct aicore_launch *launch = state;
    print_flush(launch);
    launch_warn_of_mismatch(launch);
    if (launch->expects_matmul && !launch->has_used_matmul &&
        launch->ended == launch_core_count(launch) &&
        aicore_services->site_claim_report(launch->site))
        aicore_services->log_warning(
            "launch",
            "%s names no kind of core, and was taken for a Matmul kernel like the others of its "
            "file, but it used none; give it __vector__, __cube__ or __mix__\n  launched at %s",
            launch->site->name, aicore_services->site_place(launch->site));
    cross_core_free(launch);
    shared_products_free(launch);
    withheld_free(launch);
    free(launch->clearings);
    free(launch);
}

void aicpu_abi_core_launch(struct aicpu_abi_site *site, const struct aicpu_abi_signature *signature,
                           void (*kernel)(void), long long blocks, void *stream,
                           const void *const *values)
{
    static const struct aicpu_engine engine = {
        .open = open_launch,
        .enter = enter_core,
        .exit = exit_core,
        .stop = stop_core,
        .describe_failure = describe_failure,
        .leave = leave_core,
        .demand = demand,
        .is_polling = is_polling,
        .close = close_launch,
    };
    aicore_services->launch_on(&engine, site, signature, kernel, blocks, stream, values);
}
