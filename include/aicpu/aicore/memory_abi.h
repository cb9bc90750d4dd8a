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
    bool is_sizeless;   /* SetGlobalBuffer was given only a pointer */
    /* Which of the core's calls of AllocTensor gave it, from 1. It is 0 for any other tensor. */
    uint32_t allocation;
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

/* Where this core's UB is on the host, and how much of it the header may use without a call. */
extern __thread char *aicpu_abi_core_ub;
extern __thread uint64_t aicpu_abi_core_ub_size;

/* Returns where an element of `size` bytes is on the host. The header does that inline, and calls
 * this only if a check fails there. */
void *aicpu_abi_core_element(const char *call, const struct aicore_tensor_view *view,
                             uint64_t index, uint64_t size, bool is_write);

/* Where a local tensor is on the host, with no check at all. Tests use it to look into any buffer.
 */
void *aicpu_abi_core_locate(const struct aicore_tensor_view *view);

/* Where `size` bytes of a local tensor are on the host, for LocalTensor::Print and ToFile. */
const void *aicpu_abi_core_inspect(const char *call, const struct aicore_tensor_view *view,
                                   uint64_t size);

/* GetSize of a tensor that `is_sizeless`. Only a build with --check calls this. */
void aicpu_abi_core_warn_of_size(void);

/* SetUserTag and GetUserTag. All tensors in one buffer of a queue or a TBuf share a tag. */
void aicpu_abi_core_set_tag(const struct aicore_tensor_view *view, int32_t tag);
int32_t aicpu_abi_core_tag(const struct aicore_tensor_view *view);

#define AICORE_MAX_DIMS 8

/* A ShapeInfo. It has no padding, so two of them can be compared as bytes. */
struct aicore_shape {
    uint32_t dims, original_dims, format;
    uint32_t shape[AICORE_MAX_DIMS], original_shape[AICORE_MAX_DIMS];
};

/* Returns a copy that lasts as long as the process, so that a tensor needs only a pointer. */
const struct aicore_shape *aicpu_abi_core_keep_shape(const struct aicore_shape *shape);

/* Lists of tensors. runtime/aicore/memory/tensor_list.c has their layout. */

#define AICORE_UNCHECKED UINT32_MAX

/* ListTensorDesc::Init. Either limit may be AICORE_UNCHECKED. */
void aicpu_abi_core_list_check(const void *list, uint32_t bytes, uint32_t count);
uint32_t aicpu_abi_core_list_count(const void *list);
void *aicpu_abi_core_list_data(const void *list, uint32_t index);

/* Copies the shape of one tensor, and returns the number of its dimensions. */
uint32_t aicpu_abi_core_list_shape(const void *list, uint32_t index, uint64_t *shape);

/* Queues. */

#define AICORE_MAX_BUFFERS 64

/* The depth that marks a TBuf. */
#define AICORE_TBUF (-1)

/* The way that a tensor takes through a queue, as in TQueBind<source, target>. The two positions
 * tell which pipe writes the tensor and which pipe reads it. */
struct aicore_route {
    uint8_t source, target; /* each an enum aicore_position */
};

struct aicore_queue_buffer {
    uint32_t address, size;
    uint32_t allocation;       /* as in the view that AllocTensor last made of it */
    struct aicore_route route; /* of its latest EnQue or DeQue */
};

/* A TQue, or a TBuf. The header sets the fields before `count`, and InitBuffer sets the rest. */
struct aicore_queue {
    struct aicore_route route;
    int32_t depth; /* how many tensors can be queued at once; 0 for a queue that works in place */
    uint32_t config_count, config_size; /* what a TQueConfig promises, or 0 */

    uint32_t count;   /* of its buffers; 0 before InitBuffer */
    uint8_t position; /* of its buffers */
    uint8_t cursor;   /* the buffer that AllocTensor tries first */
    /* Each of these has a bit for each buffer. */
    uint64_t placed; /* it has an address */
    uint64_t taken;  /* from AllocTensor until FreeTensor */
    uint64_t queued; /* from EnQue until DeQue */
    uint64_t used;   /* from AllocTensor until FreeAllEvent */
    /* The numbers of the queued buffers are in a ring, which has `length` of them from `head`. */
    uint32_t head, length;
    uint8_t ring[AICORE_MAX_BUFFERS];
    struct aicore_queue_buffer buffers[AICORE_MAX_BUFFERS];
};

/* TBuf::GetWithOffset. */
struct aicore_tensor_view aicpu_abi_core_buffer_part(const struct aicore_queue *buffer,
                                                     uint64_t offset, uint64_t size);

struct aicore_tensor_view aicpu_abi_core_alloc_tensor(struct aicore_queue *queue);

/* Returns false, and does nothing, if the queue already holds `depth` tensors. */
bool aicpu_abi_core_enqueue(struct aicore_queue *queue, const struct aicore_tensor_view *tensor,
                            struct aicore_route route);
struct aicore_tensor_view aicpu_abi_core_dequeue(struct aicore_queue *queue,
                                                 struct aicore_route route);

/* The DeQue of a queue of depth 0. Such a queue keeps no order, so the kernel names the tensor. */
void aicpu_abi_core_dequeue_in_place(struct aicore_queue *queue,
                                     const struct aicore_tensor_view *tensor);
void aicpu_abi_core_free_tensor(struct aicore_queue *queue,
                                const struct aicore_tensor_view *tensor);
void aicpu_abi_core_free_events(struct aicore_queue *queue);

/* For a kernel that chooses the addresses of a queue's buffers itself. The first call says how many
 * buffers there are, and the second gives one of them its memory. */
void aicpu_abi_core_open_queue(const char *call, struct aicore_queue *queue, uint32_t count);
void aicpu_abi_core_place_buffer(const char *call, struct aicore_queue *queue, uint32_t index,
                                 uint64_t address, uint64_t size);

/* Allocators. */

/* LocalMemAllocator::Alloc. The allocator's whole state is `next`, its first free address. */
struct aicore_tensor_view aicpu_abi_core_allocate(uint32_t *next, enum aicore_position position,
                                                  uint64_t size);

/* A TPipe's constructor and Init, its Reset, its Destroy, and GetTPipePtr. Its state is kept in the
 * core. */
void aicpu_abi_core_pipe_open(void *tpipe);
void aicpu_abi_core_pipe_reset(void);
void aicpu_abi_core_pipe_close(void *tpipe);
void *aicpu_abi_core_pipe(void);

/* PopStackBuffer: all of the position's buffer that the TPipe has not given out. */
struct aicore_tensor_view aicpu_abi_core_unused(enum aicore_position position);

/* A TBufPool. The header sets the first two fields, and InitBufPool sets the rest. */
struct aicore_pool {
    enum aicore_position position;
    uint32_t max_buffers;
    bool has_memory;
    uint32_t start, size;
    uint32_t next;    /* the first free address */
    uint32_t buffers; /* how many it has given out */
};

/* These take their memory `from` a pool, or with NULL from the TPipe. A new pool that is given a
 * `shared` one takes no memory, and starts where that one does. */
void aicpu_abi_core_init_buffer(struct aicore_pool *from, struct aicore_queue *queue,
                                uint32_t count, uint32_t size);
void aicpu_abi_core_init_pool(struct aicore_pool *from, struct aicore_pool *pool, uint32_t size,
                              const struct aicore_pool *shared);
void aicpu_abi_core_pool_reset(struct aicore_pool *pool);

/* InitSpmBuffer, in global memory, or with NULL in L1. */
void aicpu_abi_core_init_spm(const struct aicore_tensor_view *workspace, int32_t size);

/* The SPM buffer from an offset on. */
struct aicore_tensor_view aicpu_abi_core_spm(const char *call, int32_t offset);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
