/* memory.h: a core's own buffers, and its way to global memory. */
#ifndef AICPU_AICORE_MEMORY_H
#define AICPU_AICORE_MEMORY_H

#include "aicore/state/aicore.h"

enum core_buffer memory_buffer_of(enum aicpu_position position);
const char *memory_name(enum core_buffer buffer);
size_t memory_capacity(const struct core *core, enum core_buffer buffer);
size_t memory_alignment(enum core_buffer buffer);
char *memory_base(struct core *core, enum core_buffer buffer);

/* Room for so many 32-bit values. Its contents stay, unless it has to grow. */
void *memory_scratch(struct core *core, unsigned which, size_t count);
void memory_give_back(struct core *core);

/* Fails unless the span starts aligned, and has `size` bytes. Returns its start. */
char *memory_need(struct core *core, const struct aicpu_span *span, const char *role, size_t size,
                  size_t alignment);

/* The same for a span that has to lie in that buffer. */
char *memory_need_in(struct core *core, const struct aicpu_span *span, enum core_buffer buffer,
                     const char *role, size_t size, size_t alignment);

/* Shows the checker a DMA access within the span, if that is global. */
static inline void memory_note(const struct core *core, const struct aicpu_span *span,
                               const char *at, size_t size, enum aicpu_transfer kind)
{
    if (core_watcher() && memory_buffer_of(span->position) == CORE_GM)
        core_watcher()->transfers(at, size, kind, core->caller);
}

/* Stores within the span by DMA. In global memory, a mode other than AICPU_STORE is atomic. */
void memory_store(const struct core *core, const struct aicpu_span *span, char *at,
                  const char *from, size_t size, enum aicpu_atomic mode,
                  enum aicpu_element element);

#endif
