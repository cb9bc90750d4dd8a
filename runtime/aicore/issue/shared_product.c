#include "aicore/issue/shared_product.h"

#include <search.h>

#include "aicore/numeric/integer.h"

/* It guards each launch's `products`. It is held until the checker has seen a store, so that the
 * other core cannot be ordered after a store that is not yet recorded. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Each core has its own local memory, so a product with a local operand is never shared. */
static uint64_t mix_operands(uint64_t hash, const struct aicore *core,
                             const struct instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct footprint *operand = &instruction->operands[i];
        if (!operand->run)
            continue;
        const struct extent outline = footprint_outline(operand);
        hash = hash_add(hash_add(hash, (uintptr_t)(operand->data + outline.start)),
                        (uint64_t)outline.end);
        hash = hash_add(hash, operand->buffer == BUFFER_GM ? 0 : core->run);
    }
    return hash;
}

/* A key is the hash of a store, and in its lowest bit the vector core that made it first. */
static int compare_hashes(const void *a, const void *b)
{
    return ((uintptr_t)a / 2 > (uintptr_t)b / 2) - ((uintptr_t)a / 2 < (uintptr_t)b / 2);
}

static void unlock(void *mutex)
{
    pthread_mutex_unlock(mutex);
}

static void observe_store(struct aicore *core, const struct instruction *instruction,
                          instruction_observer *observe)
{
    const uint32_t group = core->index / 2;
    const uintptr_t key =
        mix_operands(hash_add(core->product_sources, group), core, instruction) / 2 * 2 +
        core->index % 2;
    const uintptr_t order = (uintptr_t)core->launch + group * sizeof(uint64_t);
    aicore_services->cancel_disable();
    pthread_mutex_lock(&lock);
    aicore_services->run_push_cleanup(unlock, &lock);
    void *const *first = tsearch((void *)key, &core->launch->products, compare_hashes);
    if (first && (uintptr_t)*first != key) {
        aicore_check_hooks()->acquires(order);
    } else {
        observe(core, instruction);
        aicore_check_hooks()->releases(order);
    }
    aicore_services->run_pop_cleanup();
    pthread_mutex_unlock(&lock);
    aicore_services->cancel_enable();
}

void shared_product_observe(struct aicore *core, const struct instruction *instruction,
                            instruction_observer *observe)
{
    const struct footprint *first = instruction->operands;
    if (core->unit != UNIT_VECTOR || core->launch->vectors != 2 || !instruction->operand_count) {
        observe(core, instruction);
        return;
    }
    if (!footprint_writes(first))
        core->product_sources =
            mix_operands(core->has_stored_product ? 0 : core->product_sources, core, instruction);
    core->has_stored_product = footprint_writes(first);
    if (first->access > ACCESS_UPDATE && first->buffer == BUFFER_GM)
        observe_store(core, instruction, observe);
    else
        observe(core, instruction);
}

static void keep(void *key)
{
    (void)key;
}

void shared_products_free(struct aicore_launch *launch)
{
    tdestroy(launch->products, keep);
}
