/* memory_abi.h: tensors, and the C functions of libaicpu-aicore that give them memory. core_abi.h
 * has the rules that hold for this folder. */
#ifndef AICPU_AICORE_MEMORY_ABI_H
#define AICPU_AICORE_MEMORY_ABI_H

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

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
