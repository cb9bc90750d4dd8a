#include "aicore/issue/running_products.h"

#include <stdio.h>
#include <string.h>

#include "aicore/issue/kept_access.h"
#include "aicore/memory/buffers.h"

/* Accesses beyond these are not checked. A deep product reads its operands in many pieces before it
 * writes anything, so some room is kept for results. */
#define MAX_ACCESSES 128
#define MAX_READS 96

struct running_access {
    struct kept_access kept;
    struct product_call call;
    enum aicore_buffer buffer;
    const char *role;
};

static struct running_access *accesses_of(struct aicore *core)
{
    return scratch_array(core, SCRATCH_RUNNING,
                         MAX_ACCESSES * sizeof(struct running_access) / sizeof(uint32_t));
}

void running_products_add(struct aicore *core, const struct instruction *instruction)
{
    for (size_t i = 0; core->product.end != PRODUCT_RETURNS && i < instruction->operand_count;
         i++) {
        const struct footprint *operand = &instruction->operands[i];
        if (core->running_accesses >= (footprint_writes(operand) ? MAX_ACCESSES : MAX_READS))
            continue;
        struct running_access *access = &accesses_of(core)[core->running_accesses];
        *access = (struct running_access){ .call = core->product, operand->buffer, operand->role };
        core->running_accesses += kept_access_make(&access->kept, core, operand);
    }
}

static void end_first(struct aicore *core, unsigned count)
{
    core->running_accesses -= count;
    if (core->running_accesses)
        memmove(accesses_of(core), accesses_of(core) + count,
                core->running_accesses * sizeof(struct running_access));
}

void running_products_end(struct aicore *core, const struct aicore_matmul *object)
{
    unsigned count = core->running_accesses;
    while (object && count && accesses_of(core)[count - 1].call.object != object)
        count--;
    end_first(core, count);
}

void running_products_end_unawaited(struct aicore *core)
{
    unsigned count = core->running_accesses;
    while (count && accesses_of(core)[count - 1].call.end != PRODUCT_UNAWAITED)
        count--;
    end_first(core, count);
}

static void report(const struct aicore *core, const struct running_access *running,
                   const struct footprint *operand, const char *byte)
{
    static const char *const cures[] = {
        [PRODUCT_AWAITED] = "wait for the product first, as with WaitIterateAll()",
        [PRODUCT_UNAWAITED] = "pass true for waitIterateAll, and call WaitIterateAll() first",
        [PRODUCT_FETCHED] = "fetch every tile with GetTensorC first",
    };
    const struct aicpu_aicore_hooks *hooks = aicore_check_hooks();
    const bool is_global = running->buffer == BUFFER_GM;
    const bool writes = footprint_writes(operand);
    const bool product_writes = kept_access_writes(&running->kept);
    char message[AICPU_CAUSE_SIZE];
    const struct aicpu_core_report found = {
        "race",
        cures,
        /* The vendor does not say when Matmul takes its copy of a local operand. */
        !is_global && !product_writes,
        message,
        cures[running->call.end],
        { { hooks->origin_of(core->caller), writes ? "writes" : "reads", .is_write = writes },
          { running->kept.origin, product_writes ? "has Matmul write" : "has Matmul read",
            kept_access_size(&running->kept), .is_write = product_writes } },
        .global = is_global ? byte : NULL,
        .buffer = is_global ? NULL : buffer_name(running->buffer),
        .offset = (uint32_t)(operand->view->address + (uint64_t)(byte - operand->data)),
    };
    if (!hooks->is_new(&found))
        return;
    (void)snprintf(message, sizeof message, "%s %s %s of an asynchronous %s, which may still run",
                   core->call, writes ? "overwrites" : "reads", running->role, running->kept.call);
    hooks->reports(&found);
}

void running_products_check(struct aicore *core, const struct footprint *operand)
{
    const struct running_access *list = accesses_of(core);
    for (const struct running_access *each = list; each < list + core->running_accesses; each++) {
        const char *byte =
            each->buffer == operand->buffer ? kept_access_conflict(&each->kept, operand) : NULL;
        if (byte) {
            report(core, each, operand, byte);
            return;
        }
    }
}
