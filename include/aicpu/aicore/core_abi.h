/* core_abi.h: the C functions of libaicpu-aicore that kernel_operator.h calls for memory,
 * synchronisation and debugging. The other headers in this folder have those of each unit.
 *
 * These rules hold for the whole folder:
 * - Programs do not use these headers themselves.
 * - Compiled programs depend on the layouts and numbers here. A release that changes any of them
 *   must raise the library's soname.
 * - A call that breaks a rule fails the task, and does not return.
 * - A parameter `call` is the name that an error message gives, such as "GetValue".
 */
#ifndef AICPU_AICORE_CORE_ABI_H
#define AICPU_AICORE_CORE_ABI_H

#include <aicpu/abi.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The logical places where a tensor can be. The values are those of AscendC::TPosition. */
enum aicore_position {
    AICORE_POSITION_GM,
    AICORE_POSITION_A1,
    AICORE_POSITION_A2,
    AICORE_POSITION_B1,
    AICORE_POSITION_B2,
    AICORE_POSITION_C1,
    AICORE_POSITION_C2,
    AICORE_POSITION_CO1,
    AICORE_POSITION_CO2,
    AICORE_POSITION_VECIN,
    AICORE_POSITION_VECOUT,
    AICORE_POSITION_VECCALC,
    AICORE_POSITION_SPM,
    AICORE_POSITION_TSCM,
    AICORE_POSITION_C2PIPE2GM,
    AICORE_POSITION_C2PIPE2LOCAL,
    AICORE_POSITIONS
};

/* The type of a tensor's elements. dtype_of() in ascend_c/dtype.h relies on this order. */
enum aicore_dtype {
    AICORE_DTYPE_OTHER,
    AICORE_DTYPE_INT4,
    AICORE_DTYPE_INT8,
    AICORE_DTYPE_UINT8,
    AICORE_DTYPE_INT16,
    AICORE_DTYPE_UINT16,
    AICORE_DTYPE_INT32,
    AICORE_DTYPE_UINT32,
    AICORE_DTYPE_INT64,
    AICORE_DTYPE_UINT64,
    AICORE_DTYPE_HALF,
    AICORE_DTYPE_BFLOAT16,
    AICORE_DTYPE_FLOAT
};

/* A set of types has a bit for each. */
enum {
    AICORE_I4 = 1 << AICORE_DTYPE_INT4,
    AICORE_I8 = 1 << AICORE_DTYPE_INT8,
    AICORE_U8 = 1 << AICORE_DTYPE_UINT8,
    AICORE_I16 = 1 << AICORE_DTYPE_INT16,
    AICORE_U16 = 1 << AICORE_DTYPE_UINT16,
    AICORE_I32 = 1 << AICORE_DTYPE_INT32,
    AICORE_U32 = 1 << AICORE_DTYPE_UINT32,
    AICORE_I64 = 1 << AICORE_DTYPE_INT64,
    AICORE_U64 = 1 << AICORE_DTYPE_UINT64,
    AICORE_F16 = 1 << AICORE_DTYPE_HALF,
    AICORE_BF16 = 1 << AICORE_DTYPE_BFLOAT16,
    AICORE_F32 = 1 << AICORE_DTYPE_FLOAT,
};

/* A tensor in global or local memory, without its type. */
struct aicore_tensor_view {
    uint64_t address;   /* a pointer to global memory, or an offset in a local buffer */
    int64_t bytes_left; /* from there to the tensor's end; negative if the address is past that */
    uint8_t position;   /* an enum aicore_position, or AICORE_NO_POSITION */
};

/* A local tensor has these until it is given memory. A global one has the address 0. */
#define AICORE_NO_ADDRESS (UINT64_C(1) << 62)
#define AICORE_NO_POSITION AICORE_POSITIONS

/* The bytes_left of a tensor that was given no size. */
#define AICORE_UNLIMITED (INT64_MAX / 2)

/* Which core this thread is running. A block has a group of cores, and a sub-block is one of the
 * group's cores of the same kind. */
extern __thread int64_t aicpu_abi_core_block_idx;
extern __thread int64_t aicpu_abi_core_block_num;
extern __thread int64_t aicpu_abi_core_sub_block_idx;
extern __thread int64_t aicpu_abi_core_sub_block_num;
extern __thread int32_t aicpu_abi_core_type; /* 1 for a cube core, 2 for a vector core */

/* Tensors. */

/* Makes a local tensor of `size` bytes, at an address in the position's buffer. */
struct aicore_tensor_view aicpu_abi_core_local(const char *call, enum aicore_position position,
                                               uint64_t address, uint64_t size);

/* Where this core's UB is on the host, and its size. The size is 0 until the header may use it. */
extern __thread char *aicpu_abi_core_ub;
extern __thread uint64_t aicpu_abi_core_ub_size;

/* Returns where an element of `size` bytes is on the host. The header does that inline, and calls
 * this only if a check fails there. */
void *aicpu_abi_core_element(const char *call, const struct aicore_tensor_view *view,
                             uint64_t index, uint64_t size, bool is_write);

/* Where a local tensor is on the host, with no check at all. Tests use it to look into any buffer.
 */
void *aicpu_abi_core_locate(const struct aicore_tensor_view *view);

/* Allocators and queues. */

/* LocalMemAllocator::Alloc. The allocator's whole state is `next`, its first free address. */
struct aicore_tensor_view aicpu_abi_core_allocate(uint32_t *next, enum aicore_position position,
                                                  uint64_t size);

#define AICORE_MAX_BUFFERS 64

/* A TQue, or a TBuf. The header sets the first two fields, and InitBuffer sets the rest. */
struct aicore_queue {
    enum aicore_position position;
    uint32_t depth; /* how many tensors can be queued at once; 0 for a TBuf */
    uint32_t count; /* of its buffers; 0 before InitBuffer */
    uint32_t size;  /* of each buffer, in bytes */
    uint64_t first; /* the address of the first buffer */
    uint64_t taken; /* a bit for each buffer that is allocated */
    /* The numbers of the queued buffers are in a ring, which has `length` of them from `head`. */
    uint32_t head;
    uint32_t length;
    uint8_t queued[AICORE_MAX_BUFFERS];
};

/* A TPipe's constructor, Reset, Destroy, and GetTPipePtr. Its state is kept in the core. */
void aicpu_abi_core_pipe_open(void *tpipe);
void aicpu_abi_core_pipe_reset(void);
void aicpu_abi_core_pipe_close(void *tpipe);
void *aicpu_abi_core_pipe(void);

/* InitSocState, which resets the core's atomic mode and its registers for padding. */
void aicpu_abi_core_reset_state(void);

void aicpu_abi_core_init_buffer(struct aicore_queue *queue, uint32_t count, uint32_t size);

/* TBuf::GetWithOffset. */
struct aicore_tensor_view aicpu_abi_core_buffer_part(const struct aicore_queue *buffer,
                                                     uint64_t offset, uint64_t size);

struct aicore_tensor_view aicpu_abi_core_alloc_tensor(struct aicore_queue *queue);

/* Returns false, and does nothing, if the queue already holds `depth` tensors. */
bool aicpu_abi_core_enqueue(struct aicore_queue *queue, const struct aicore_tensor_view *tensor);
struct aicore_tensor_view aicpu_abi_core_dequeue(struct aicore_queue *queue);
void aicpu_abi_core_free_tensor(struct aicore_queue *queue,
                                const struct aicore_tensor_view *tensor);

/* Flags between the pipes of one core. An event is 8 times its source pipe, plus its target pipe.
 */

#define AICORE_EVENTS 64

/* AllocEventID if it `takes_it`, and otherwise FetchEventID. */
int32_t aicpu_abi_core_event_id(uint32_t event, bool takes_it);
void aicpu_abi_core_release_event_id(uint32_t event, int32_t id);
void aicpu_abi_core_set_flag(uint32_t event, int32_t id);
void aicpu_abi_core_wait_flag(uint32_t event, int32_t id);

/* Barriers and flags between cores. */

void aicpu_abi_core_sync_all(bool is_vector_only);

/* The SyncAll that takes workspaces. It is for the first `cores` vector cores, or with 0 for all.
 */
void aicpu_abi_core_sync_some(const struct aicore_tensor_view *global,
                              const struct aicore_tensor_view *local, int32_t cores);

void aicpu_abi_core_cross_set(uint32_t mode, uint32_t id);
void aicpu_abi_core_cross_wait(uint32_t id);

/* The scalar unit's data cache. */

/* GetValue and SetValue of a global tensor. Only a build with --check calls this. */
void aicpu_abi_core_cached(void *address, void *value, uint64_t size, bool is_write);

/* ReadGmByPassDCache and WriteGmByPassDCache. */
void aicpu_abi_core_uncached(void *address, void *value, uint64_t size, bool is_write);

/* DataCacheCleanAndInvalid, of one line or of the entire cache. */
void aicpu_abi_core_clean(const void *address, bool is_entire);
void aicpu_abi_core_preload(const void *address);

/* Debugging. */

void aicpu_abi_core_dump(const struct aicore_tensor_view *tensor, enum aicore_dtype dtype,
                         uint32_t description, uint32_t count);

/* A failed assert, or with NULL a Trap. Outside an AI Core kernel, it aborts the program. */
__attribute__((__noreturn__)) void aicpu_abi_core_stop(const char *expression);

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
