/* debug_abi.h: the C functions that print, measure time and stop a kernel. core_abi.h has the rules
 * of this folder. */
#ifndef AICPU_AICORE_DEBUG_ABI_H
#define AICPU_AICORE_DEBUG_ABI_H

#include <aicpu/aicore/memory_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The arguments of DumpTensor and DumpAccChkPoint. */
struct aicore_dump {
    const char *call;
    const struct aicore_tensor_view *tensor;
    enum aicore_dtype dtype;
    uint32_t description, count;
    const uint32_t *shape;
    uint32_t dimensions; /* of the shape; 0 prints one flat list */
};

void aicpu_abi_core_dump(const struct aicore_dump *dump);

/* GetSystemCycle, GetProgramCounter and PrintTimeStamp. */
int64_t aicpu_abi_core_cycle(void);
int64_t aicpu_abi_core_program_counter(void);
void aicpu_abi_core_time_stamp(uint32_t description);

#define AICORE_WATCHES 4

/* The kinds of access that a watch can look for. Each write has the bit above its read. */
enum {
    AICORE_WATCH_SCALAR_READ = 1,
    AICORE_WATCH_SCALAR_WRITE = 2,
    AICORE_WATCH_VECTOR_READ = 4,
    AICORE_WATCH_VECTOR_WRITE = 8,
    AICORE_WATCH_COPY_READ = 16,
    AICORE_WATCH_COPY_WRITE = 32,
};

/* A range of UB in which some kinds of access fail the task. */
struct aicore_watch {
    uint32_t after, last; /* in data blocks; the range does not hold the block `after` */
    uint32_t accesses;    /* 0 turns the watch off */
};

/* CheckLocalMemoryIA. */
void aicpu_abi_core_watch(uint32_t number, const struct aicore_watch *watch);

/* A failed assert, or with NULL a Trap. Outside an AI Core kernel, it aborts the program. */
__attribute__((__noreturn__)) void aicpu_abi_core_stop(const char *expression);

/* Fails the task, for a form of a call that must compile although aicpu cannot run it. */
__attribute__((__noreturn__)) void aicpu_abi_core_fail_as_lacking(const char *call,
                                                                  const char *form);

/* Warns that the product lacks a form which an earlier release of aicpu ran. The call goes on.
 * `form` completes the words "does not support". */
void aicpu_abi_core_warn_of_form(const char *call, const char *form);

/* A false ASSERT or ASCENDC_ASSERT. The device ignores those, so this only warns, once for a place.
 */
void aicpu_abi_core_warn_of_assertion(const char *file, uint32_t line);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
