/* core_abi.h: what kernel_operator.h calls in libaicpu-aicore. Programs do not use it themselves.
 *
 * Compiled programs depend on these layouts and numbers: add to them, never change them. A call
 * that breaks a rule fails the task, and does not return.
 */
#ifndef AICPU_CORE_ABI_H
#define AICPU_CORE_ABI_H

#include <aicpu/abi.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* In the order of TPosition. */
enum aicpu_position {
    AICPU_GM,
    AICPU_A1,
    AICPU_A2,
    AICPU_B1,
    AICPU_B2,
    AICPU_C1,
    AICPU_C2,
    AICPU_CO1,
    AICPU_CO2,
    AICPU_VECIN,
    AICPU_VECOUT,
    AICPU_VECCALC,
    AICPU_SPM,
    AICPU_TSCM,
    AICPU_C2PIPE2GM,
    AICPU_C2PIPE2LOCAL,
    AICPU_POSITIONS
};

enum aicpu_element {
    AICPU_E_OTHER,
    AICPU_E_INT4,
    AICPU_E_INT8,
    AICPU_E_UINT8,
    AICPU_E_INT16,
    AICPU_E_UINT16,
    AICPU_E_INT32,
    AICPU_E_UINT32,
    AICPU_E_INT64,
    AICPU_E_UINT64,
    AICPU_E_HALF,
    AICPU_E_BFLOAT16,
    AICPU_E_FLOAT
};

/* A view of global or local memory. */
struct aicpu_span {
    char *data;
    int64_t room; /* bytes up to the end of what it views; AICPU_UNLIMITED if that is not known */
    enum aicpu_position position;
};

#define AICPU_UNLIMITED (INT64_MAX / 2)

/* The running core. */
extern __thread int64_t aicpu_abi_core_block_idx;
extern __thread int64_t aicpu_abi_core_block_num;
extern __thread int64_t aicpu_abi_core_sub_block_idx;
extern __thread int64_t aicpu_abi_core_sub_block_num;
extern __thread int32_t aicpu_abi_core_type; /* 1 for a cube core, 2 for a vector core */

/* Memory. */

struct aicpu_span aicpu_abi_core_local(const char *call, enum aicpu_position position,
                                       uint64_t address, uint64_t size);
uint64_t aicpu_abi_core_address(const struct aicpu_span *span);

/* For an access of one element that the header has found suspect. */
void aicpu_abi_core_vet_scalar(const char *call, const struct aicpu_span *span, uint64_t index,
                               uint64_t size);

/* A bump allocator, whose state is the next address. */
struct aicpu_span aicpu_abi_core_allocate(uint32_t *next, enum aicpu_position position,
                                          uint64_t size);

#define AICPU_MAX_BUFFERS 64

/* Also a TBuf, which has one buffer and no depth. */
struct aicpu_queue {
    enum aicpu_position position;
    uint32_t depth;
    uint32_t count; /* of buffers; 0 before InitBuffer */
    uint32_t size;
    char *first;
    uint64_t taken; /* a bit for each buffer */
    uint32_t head;
    uint32_t length;
    uint8_t queued[AICPU_MAX_BUFFERS];
};

void aicpu_abi_core_pipe_open(void *pipe);
void aicpu_abi_core_pipe_reset(void);
void aicpu_abi_core_pipe_close(void *pipe);
void *aicpu_abi_core_pipe(void);
void aicpu_abi_core_reset_state(void);
void aicpu_abi_core_init_buffer(struct aicpu_queue *queue, uint32_t count, uint32_t size);
struct aicpu_span aicpu_abi_core_buffer_part(const struct aicpu_queue *buffer, uint64_t offset,
                                             uint64_t size);
struct aicpu_span aicpu_abi_core_alloc_tensor(struct aicpu_queue *queue);
bool aicpu_abi_core_enqueue(struct aicpu_queue *queue, const struct aicpu_span *tensor);
struct aicpu_span aicpu_abi_core_dequeue(struct aicpu_queue *queue);
void aicpu_abi_core_free_tensor(struct aicpu_queue *queue, const struct aicpu_span *tensor);

/* Synchronisation. An event is a source pipe times 8, plus a target pipe. */

int32_t aicpu_abi_core_event_id(uint32_t event, bool takes_it);
void aicpu_abi_core_release_event_id(uint32_t event, int32_t id);
void aicpu_abi_core_set_flag(uint32_t event, int32_t id);
void aicpu_abi_core_wait_flag(uint32_t event, int32_t id);
void aicpu_abi_core_sync_all(bool is_vector_only);
void aicpu_abi_core_sync_some(const struct aicpu_span *global, const struct aicpu_span *local,
                              int32_t cores);
void aicpu_abi_core_cross_set(uint32_t mode, uint32_t id);
void aicpu_abi_core_cross_wait(uint32_t id);

/* The scalar data cache. */

/* Only checked builds send a tensor's scalars this way. */
void aicpu_abi_core_cached(void *address, void *value, uint64_t size, bool is_write);
void aicpu_abi_core_uncached(void *address, void *value, uint64_t size, bool is_write);
void aicpu_abi_core_clean(const void *address, bool is_entire);
void aicpu_abi_core_preload(const void *address);

/* DMA. */

struct aicpu_copy_params {
    uint16_t blockCount, blockLen;
    __extension__ union {
        uint16_t srcStride, srcGap;
    };
    __extension__ union {
        uint16_t dstStride, dstGap;
    };
};

struct aicpu_copy_ext_params {
    uint16_t blockCount;
    uint32_t blockLen, srcStride, dstStride, rsv;
};

struct aicpu_padding {
    bool is_given;
    uint32_t left, right; /* in elements */
    const void *value;
};

struct aicpu_nd2nz_params {
    uint16_t ndNum, nValue, dValue, srcNdMatrixStride, srcDValue, dstNzC0Stride, dstNzNStride,
        dstNzMatrixStride;
};

/* An element's size is that of its type: 1 for int4 too. */
struct aicpu_route {
    const struct aicpu_span *to;
    const struct aicpu_span *from;
    uint32_t element_size; /* of the source */
    bool widens;           /* half to float */
};

enum aicpu_atomic {
    AICPU_STORE,
    AICPU_ATOMIC_ADD,
    AICPU_ATOMIC_MAX,
    AICPU_ATOMIC_MIN
};

void aicpu_abi_core_copy(const struct aicpu_route *route, uint64_t size);
void aicpu_abi_core_copy_blocks(const struct aicpu_route *route,
                                const struct aicpu_copy_params *params);
void aicpu_abi_core_copy_padded(const struct aicpu_route *route,
                                const struct aicpu_copy_ext_params *params,
                                const struct aicpu_padding *padding);
void aicpu_abi_core_copy_to_nz(const struct aicpu_route *route,
                               const struct aicpu_nd2nz_params *params);
void aicpu_abi_core_set_atomic(enum aicpu_atomic mode, enum aicpu_element element);

/* The vector unit. */

enum aicpu_operation {
    AICPU_ADD,
    AICPU_SUB,
    AICPU_MUL,
    AICPU_DIV,
    AICPU_MAX,
    AICPU_MIN,
    AICPU_LEAKY_RELU,
    AICPU_ABS,
    AICPU_RELU,
    AICPU_EXP,
    AICPU_SQRT,
    AICPU_LN,
    AICPU_RECIPROCAL,
    AICPU_DUPLICATE
};

/* The second operand is `b`, or else the scalar. Those that an operation lacks are null. */
struct aicpu_vector_call {
    const char *name;
    enum aicpu_operation operation;
    enum aicpu_element element;
    const struct aicpu_span *to, *a, *b;
    const void *scalar;
    int64_t count;
};

struct aicpu_reduction {
    int32_t mask, repeats, to_stride, block_stride, from_stride;
};

/* In the order of RoundMode. */
enum aicpu_rounding {
    AICPU_ROUND_NONE,
    AICPU_ROUND_EVEN,
    AICPU_ROUND_DOWN,
    AICPU_ROUND_UP,
    AICPU_ROUND_AWAY,
    AICPU_ROUND_TO_ZERO,
    AICPU_ROUND_ODD
};

void aicpu_abi_core_vector(const struct aicpu_vector_call *call);
void aicpu_abi_core_reduce(const struct aicpu_vector_call *call, const struct aicpu_reduction *how);
void aicpu_abi_core_cast(const struct aicpu_vector_call *call, enum aicpu_element from,
                         enum aicpu_rounding rounding);

/* Debugging. */

void aicpu_abi_core_dump(const struct aicpu_span *tensor, enum aicpu_element element,
                         uint32_t description, uint32_t count);

/* With no expression, it is a trap. On the host, it aborts. */
__attribute__((__noreturn__)) void aicpu_abi_core_stop(const char *expression);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
