#include "aicore/dma/transfer.h"

#include <pthread.h>
#include <string.h>

#include "aicore/simd/elementwise.h"

static void unlock(void *lock)
{
    pthread_mutex_unlock(lock);
}

void dma_write(char *at, const void *from, size_t size, enum aicore_atomic mode,
               enum aicore_dtype dtype)
{
    static pthread_mutex_t atomic_lock = PTHREAD_MUTEX_INITIALIZER;
    if (mode == AICORE_ATOMIC_NONE) {
        memmove(at, from, size);
        return;
    }
    aicore_services->cancel_disable();
    pthread_mutex_lock(&atomic_lock);
    /* The kernel's address may be bad, and a fault must not leave the lock held. */
    aicore_services->run_push_cleanup(unlock, &atomic_lock);
    elementwise_apply(mode == AICORE_ATOMIC_ADD   ? AICORE_OP_ADD
                      : mode == AICORE_ATOMIC_MAX ? AICORE_OP_MAX
                                                  : AICORE_OP_MIN,
                      dtype, at, at, from, size / dtype_bytes(dtype, 1));
    aicore_services->run_pop_cleanup();
    pthread_mutex_unlock(&atomic_lock);
    aicore_services->cancel_enable();
}

void dma_store(const struct aicore *core, const struct aicore_tensor_view *view, char *at,
               const char *from, size_t size, enum aicore_atomic mode, enum aicore_dtype dtype)
{
    if (buffer_of(view->position) != BUFFER_GM)
        mode = AICORE_ATOMIC_NONE;
    dma_observe(core, view, at, size, mode ? AICPU_DMA_UPDATE : AICPU_DMA_WRITE);
    dma_write(at, from, size, mode, dtype);
}

void aicpu_abi_core_set_atomic(enum aicore_atomic mode, enum aicore_dtype dtype)
{
    struct aicore *core = AICORE_ENTER("SetAtomic");
    core->atomic = mode;
    core->atomic_dtype = dtype;
}
