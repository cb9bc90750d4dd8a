#include "aicore/state/launch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "aicore/memory/buffers.h"

static _Thread_local struct core own_core;

void gang_lock(struct gang *gang)
{
    core_runtime->cancel_disable();
    pthread_mutex_lock(&gang->lock);
}

void gang_unlock(struct gang *gang)
{
    pthread_mutex_unlock(&gang->lock);
    core_runtime->cancel_enable();
}

uint32_t gang_resident_groups(const struct gang *gang)
{
    const struct aicpu_chip *chip = core_runtime->chip();
    return (uint32_t)(gang->cubes ? chip->cube_cores : chip->vector_cores);
}

int gang_stand_aside(struct core *core)
{
    const struct gang *gang = core->gang;
    if (core->stands_aside ||
        gang->running >= gang_resident_groups(gang) * (gang->cubes + gang->vectors))
        return 0;
    core_runtime->cancel_disable();
    const int error = core_runtime->pool_begin_blocking();
    core->stands_aside = !error;
    core_runtime->cancel_enable();
    return error;
}

void gang_fail_without_thread(int error)
{
    core_fail("it waits for another core, and no thread can be started for that one (%s); each "
              "waiting core takes a thread, so raise the limits of this process (ulimit -u and -v)",
              strerror(error));
}

void gang_refuse_silence(void)
{
    core_current->call = NULL;
    core_fail("it returns void, but aicpu-cc did not compile it as an AI Core kernel; write "
              "__global__ and its core's qualifier on the definition");
}

int aicpu_abi_core_announce(const struct aicpu_abi_core_kernel *kernel)
{
    struct core *core = core_current ? core_current : CORE_ENTER("a __global__ function's body");
    if (core->run != AICPU_PROBE)
        return false;
    core->gang->kernel = *kernel;
    gang_choose_cores(core->gang);
    return true;
}

static void *open_gang(const struct aicpu_site *site, uint32_t blocks)
{
    struct gang *gang = malloc(sizeof *gang);
    if (gang)
        *gang = (struct gang){ .site = site, .groups = blocks, .lock = PTHREAD_MUTEX_INITIALIZER };
    return gang;
}

static void enter(void *state, uint32_t run)
{
    struct gang *gang = state;
    struct core *core = core_current = &own_core;
    *core = (struct core){ .gang = gang, .run = run, .window.repeat_time = 1 };
    gang->running++;
    if (run == AICPU_PROBE)
        return;
    core->unit = gang_unit_of(gang, run);
    core->index = gang_index_of(gang, run);
    core->arch = gang->kernel.arch;
    const uint32_t ratio = core->unit == CORE_CUBE ? 1 : gang->vectors;
    aicpu_abi_core_type = (int32_t)core->unit;
    aicpu_abi_core_block_num = gang->groups;
    aicpu_abi_core_block_idx = core->index / ratio;
    aicpu_abi_core_sub_block_num = ratio;
    aicpu_abi_core_sub_block_idx = core->index % ratio;
    core_runtime->run_current()->sink = output_collect;
    if (core_watcher())
        core_watcher()->begins(core->unit == CORE_CUBE, core->index,
                               (size_t)(core->unit == CORE_CUBE ? 16 : 32) << 10);
}

static void exit_core(void)
{
    struct core *core = core_current;
    if (core->run == AICPU_PROBE) {
        if (!gang_size(core->gang))
            gang_refuse_silence();
        return;
    }
    if (core_watcher())
        core_watcher()->ends(core->gang->kernel.flushes);
    meeting_note_end(core);
}

static void blame(struct aicpu_failure *failure, bool is_late, char who[AICPU_WHO_SIZE])
{
    const struct core *core = core_current;
    const struct gang *gang = core->gang;
    failure->code = is_late || core->is_deadlocked  ? ACL_ERROR_RT_AICORE_TIMEOUT
                    : gang->vectors && !gang->cubes ? ACL_ERROR_RT_VECTOR_CORE_EXCEPTION
                                                    : ACL_ERROR_RT_AICORE_EXCEPTION;
    if (core->is_deadlocked)
        failure->kind = "deadlock";
    if (core->run != AICPU_PROBE)
        (void)snprintf(who, AICPU_WHO_SIZE, "on %s %" PRIu32 ", ", gang_unit_name(core->unit),
                       core->index);
}

static void leave(void)
{
    struct core *core = core_current;
    if (!core)
        return;
    core->gang->running--;
    if (core->stands_aside)
        core_runtime->pool_end_blocking();
    memory_give_back(core);
    core_current = NULL;
    aicpu_abi_core_type = 0;
}

static struct aicpu_core_demand demand(const void *state)
{
    const struct gang *gang = state;
    return (struct aicpu_core_demand){
        gang->groups, { [AICPU_CUBE_CORE] = gang->cubes, [AICPU_VECTOR_CORE] = gang->vectors }
    };
}

static bool is_polling(const void *state)
{
    return ((const struct gang *)state)->is_polling;
}

static void close_gang(void *state)
{
    struct gang *gang = state;
    output_flush(gang);
    if (gang->expects_matmul && !gang->has_had_matmul && gang->ended == gang_size(gang) &&
        core_runtime->site_claim_report(gang->site))
        core_runtime->log_warning(
            "launch",
            "%s names no kind of core, and was taken for a Matmul kernel like the others of its "
            "file, but it used none; give it __vector__, __cube__ or __mix__\n  launched at %s",
            gang->site->name, core_runtime->site_place(gang->site));
    meeting_free(gang);
    free(gang);
}

void aicpu_abi_core_launch(struct aicpu_abi_site *site, const struct aicpu_abi_signature *signature,
                           void (*kernel)(void), long long blocks, void *stream,
                           const void *const *values)
{
    static const struct aicpu_engine engine = { open_gang, enter,  exit_core,  blame,
                                                leave,     demand, is_polling, close_gang };
    core_runtime->launch_on(&engine, site, signature, kernel, blocks, stream, values);
}
