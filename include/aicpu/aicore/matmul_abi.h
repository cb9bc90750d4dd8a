/* matmul_abi.h: the C functions behind the Matmul class, and behind the host's tiling classes. The
 * rules in core_abi.h apply. */
#ifndef AICPU_AICORE_MATMUL_ABI_H
#define AICPU_AICORE_MATMUL_ABI_H

#include <aicpu/aicore/cube_abi.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Tilings. */

// clang-format off
#define AICORE_TILING_FIELDS(X) \
    X(usedCoreNum) X(M) X(N) X(Ka) X(Kb) X(singleCoreM) X(singleCoreN) X(singleCoreK) \
    X(baseM) X(baseN) X(baseK) X(depthA1) X(depthB1) X(stepM) X(stepN) X(isBias) X(transLength) \
    X(iterateOrder) X(shareMode) X(shareL1Size) X(shareL0CSize) X(shareUbSize) X(batchM) X(batchN) \
    X(singleBatchM) X(singleBatchN) X(stepKa) X(stepKb) X(depthAL1CacheUB) X(depthBL1CacheUB) \
    X(dbL0A) X(dbL0B) X(dbL0C) \
    X(ALayoutInfoB) X(ALayoutInfoS) X(ALayoutInfoN) X(ALayoutInfoG) X(ALayoutInfoD) \
    X(BLayoutInfoB) X(BLayoutInfoS) X(BLayoutInfoN) X(BLayoutInfoG) X(BLayoutInfoD) \
    X(CLayoutInfoB) X(CLayoutInfoS1) X(CLayoutInfoN) X(CLayoutInfoG) X(CLayoutInfoS2) \
    X(BatchNum) X(mxTypePara)
// clang-format on

#define AICORE_TILING_FIELD(name) int32_t name;

/* Programs declare the struct in this namespace ahead of its definition, so it must live there. */
#ifdef __cplusplus
namespace AscendC
{
namespace tiling
{
#endif
struct TCubeTiling {
    AICORE_TILING_FIELDS(AICORE_TILING_FIELD)
};
#ifdef __cplusplus
} // namespace tiling
} // namespace AscendC
using AscendC::tiling::TCubeTiling;
#endif

/* TCubeTiling has no field for some settings that it was planned with, and Matmul needs them to
 * check its calls. So our planner puts this mark in mxTypePara. Bits 0 and 1 are the transposes of
 * A and B, and bits 2 and 3 are the enum aicore_scales that SetDequantType gave. */
#define AICORE_TILING_MARK 0x54494C00

/* The layout of a matrix. The values are those of CubeFormat. */
enum aicore_format {
    AICORE_FORMAT_ND,
    AICORE_FORMAT_NZ,
    AICORE_FORMAT_ZN,
    AICORE_FORMAT_ZZ,
    AICORE_FORMAT_NN,
    AICORE_FORMAT_ND_ALIGN,
    AICORE_FORMAT_SCALAR,
    AICORE_FORMAT_VECTOR
};

/* How the matrices of a batch lie beside each other. The values are those of LayoutMode. */
enum aicore_batch_layout {
    AICORE_BATCH_NONE,
    AICORE_BATCH_BSNGD,
    AICORE_BATCH_SBNGD,
    AICORE_BATCH_BNGS1S2,
    AICORE_BATCH_NORMAL
};

/* A MatmulType. */
struct aicore_matrix_type {
    enum aicore_position position;
    enum aicore_format format;
    enum aicore_dtype dtype;
    bool is_transposed; /* its ISTRANS */
    enum aicore_batch_layout layout;
    bool is_shared; /* its IBSHARE */
};

/* The axes of a batch, as SetALayout takes them. Each matrix has `s` rows of `d` elements. */
struct aicore_batch_axes {
    int32_t b, s, n, g, d;
};

/* The matrices of C = A × B + bias, as indices. */
enum {
    AICORE_MATRIX_A,
    AICORE_MATRIX_B,
    AICORE_MATRIX_C,
    AICORE_MATRIX_BIAS,
    AICORE_MATRICES
};

/* What the host has set on a tiling object. An array of three holds M, N and K. A size that is not
 * positive is left for the planner to choose. */
struct aicore_tiling_request {
    struct aicore_matrix_type types[AICORE_MATRICES];
    int32_t whole[4];                   /* SetOrgShape: M, N, Ka and Kb */
    int32_t shape[3];                   /* SetShape */
    int32_t base[3];                    /* SetFixSplit */
    int32_t single[3];                  /* SetSingleShape */
    int32_t alignment[3];               /* SetAlignSplit */
    int32_t cores;                      /* SetDim */
    int32_t l1_size, l0c_size, ub_size; /* SetBufferSpace */
    bool has_bias, splits_k, goes_along_n;

    int32_t single_range[2][3];        /* SetSingleRange: the most, and then the least */
    int32_t base_range[2][3];          /* SetSplitRange, likewise */
    struct aicore_batch_axes batch[3]; /* of A, B and C */
    int32_t batch_count;               /* SetBatchNum */
    enum aicore_scales scales;         /* SetDequantType */
    bool has_one_buffer[3];            /* SetDoubleBuffer, for A, B and C */
    bool is_sparse;
    bool holds_3_by_3; /* ScheduleType::N_BUFFER_33 */
};

/* GetTiling, on the host. If there is no tiling, it prints the reason and returns false. */
bool aicpu_abi_core_plan(const struct aicore_tiling_request *request,
                         struct TCubeTiling *tiling) __asm__("aicpu_abi_core_plan_2");

struct aicore_platform {
    uint32_t cube_cores, vector_cores;
    uint64_t sizes[9]; /* in bytes, indexed by CoreMemType */
};

/* These describe the chip to the host. The counts of cores obey the thread's resource limits. */
struct aicore_platform aicpu_abi_core_platform(void);
uint32_t aicpu_abi_core_platform_arch(void);

#define AICORE_SYSTEM_WORKSPACE_SIZE (16 << 20)
uint8_t *aicpu_abi_core_system_workspace(void);

/* Matmul. */

/* A, B or the bias: a tensor, or one scalar that stands for every element. */
struct aicore_matmul_operand {
    struct aicore_tensor_view view;
    float scalar;
    bool is_set, is_scalar, is_transposed;
};

/* The tiles that a policy computes. */
enum aicore_triangle {
    AICORE_ALL_TILES,
    AICORE_UPPER_TILES,
    AICORE_LOWER_TILES
};

/* DataCopyOutParams, with the vendor's names. */
struct aicore_copy_out_params {
    uint16_t cBurstNum, burstLen, srcStride;
    uint32_t dstStride;
    uint16_t oriNSize;
    bool enUnitFlag;
    uint64_t quantScalar, cbufWorkspaceAddr;
};

/* The arguments of a function in a MatmulCallBackFunc. */
struct aicore_matmul_copy {
    struct aicore_tensor_view local; /* in L1 for A and B, and in L0C for C */
    const void *global;
    int32_t block[4];                     /* for A and B: row, col, and then the two sizes */
    struct aicore_copy_out_params params; /* for C */
    uint64_t tiling, data;                /* from SetUserDefInfo and SetSelfDefineData */
};

typedef void aicore_matmul_callback(const struct aicore_matmul_copy *copy);

/* A rectangle of a core's part of C. It holds the sums over `depth` positions along K. */
struct aicore_matmul_tile {
    size_t row, column, rows, columns;
    size_t first_k, depth;
};

struct aicore_matmul {
    /* The header sets these, from the template's arguments. */
    struct aicore_matrix_type types[AICORE_MATRICES];
    aicore_gemm_function *multiply;
    int32_t order;        /* of doubled tiles: 0 along M, 1 along N, or 2 as the tiling says */
    bool doubles_tiles;   /* ScheduleType::OUTER_PRODUCT */
    bool is_cube_only;    /* ASCENDC_CUBE_ONLY */
    bool is_dual_master;  /* enableMixDualMaster */
    bool is_partial;      /* isPartialOutput */
    bool splits_channels; /* isEnableChannelSplit */
    bool shares_bias;     /* isBiasBatch is false */
    bool holds_batch;     /* BatchMode::BATCH_LESS_THAN_L1 */
    bool takes_long_rows; /* intrinsicsCheck */
    bool applies_relu;    /* enableRelu */
    bool is_sparse;       /* B has a SparseMatmulType */
    enum aicore_triangle triangle;
    aicore_matmul_callback *callbacks[3]; /* for A, B and C; each may be NULL */

    /* Its methods set these. They start as 0. */
    struct aicore_tensor_view workspace, sparse_index;
    uint64_t user_tiling, user_data;
    bool is_hf32, hf32_ties_go_away; /* from zero, and otherwise to the even value */

    /* The rest start as 0, and belong to the library. */
    bool has_tiling;
    bool is_asynchronous; /* the latest Iterate was Iterate<false> */
    bool has_tile;        /* Iterate has computed a tile */
    bool is_delivered;    /* GetTensorC has stored that tile */
    uint32_t slot;        /* the core's scratch array that holds the tile */
    struct TCubeTiling tiling;
    int32_t c_pitch; /* the orgKc of SetOrgShape, or 0 */
    struct aicore_matmul_operand operands[AICORE_MATRICES];
    enum aicore_scales scales;
    uint64_t quant_word;
    struct aicore_tensor_view quant_table;
    size_t next_tile;
    struct aicore_matmul_tile tile;
    size_t workspace_taken;    /* the elements of the workspace that the kernel has fetched */
    size_t pieces, piece_size; /* what IterateNBatch has put there; the size is in elements */
};

/* Where GetTensorC or IterateAll stores its result. */
struct aicore_matmul_store {
    const struct aicore_tensor_view *to;
    const struct aicore_tensor_view *also_to; /* may be NULL */
    uint8_t atomic;                           /* enAtomic, which is an enum aicore_atomic */
    bool is_sequential; /* enSequentialWrite: each tile is contiguous, and not at its place in C */
    bool is_asynchronous; /* IterateAll<false> */
    bool will_wait;       /* its waitIterateAll */
    bool is_fake;         /* its fakeMsg */
};

/* The other arguments of IterateBatch and IterateNBatch. Each array is for A and then B. */
struct aicore_matmul_batch {
    uint32_t counts[2];  /* 0 for both is as the tiling says */
    uint32_t strides[2]; /* in elements from a matrix to the next; 0 is as the layout says */
    bool adds;           /* enPartialSum */
};

/* REGIST_MATMUL_OBJ. Returns true on the cube core of a mixed kernel, which must then return. On
 * the device, that core does nothing but serve the Matmul calls of the vector cores. */
bool aicpu_abi_core_matmul_register(bool is_cube_only);

/* Either pointer may be NULL. Each constant that is not -1 replaces the field of the tiling. */
void aicpu_abi_core_matmul_init(struct aicore_matmul *matmul, const struct TCubeTiling *tiling,
                                const struct TCubeTiling *constants);

/* The kernel makes a call that this field of its MatmulConfig has switched off. */
void aicpu_abi_core_matmul_warn_of_switch(const struct aicore_matmul *matmul, const char *call,
                                          const char *field);

/* SetQuantVector, or without a table SetQuantScalar. */
void aicpu_abi_core_matmul_set_quant(struct aicore_matmul *matmul, uint64_t word,
                                     const struct aicore_tensor_view *table);

/* SetTensorA, SetTensorB or SetBias, according to `which`. */
void aicpu_abi_core_matmul_set(struct aicore_matmul *matmul, int which,
                               const struct aicore_matmul_operand *operand);

/* SetTail takes M, N and K. SetOrgShape takes M, N, Ka, Kb and Kc. A size of -1 is left as it is.
 */
void aicpu_abi_core_matmul_set_part(struct aicore_matmul *matmul, const int32_t shape[3]);
void aicpu_abi_core_matmul_set_whole(struct aicore_matmul *matmul, const int32_t shape[5]);

/* Iterate<waits>(enPartialSum). Returns false when no tile is left. */
bool aicpu_abi_core_matmul_iterate(struct aicore_matmul *matmul, bool waits, bool adds);

/* The form of Iterate that leaves its tile in the kernel's own tensor in L0C. */
bool aicpu_abi_core_matmul_iterate_into(struct aicore_matmul *matmul, bool adds,
                                        const struct aicore_tensor_view *to);

/* The form of GetTensorC that returns the tile's place in the workspace. It ignores store->to. */
struct aicore_tensor_view aicpu_abi_core_matmul_get_place(struct aicore_matmul *matmul,
                                                          const struct aicore_matmul_store *store);

/* IterateBatch, and IterateNBatch, which stores in the workspace and ignores store->to. */
void aicpu_abi_core_matmul_batch(struct aicore_matmul *matmul,
                                 const struct aicore_matmul_batch *call,
                                 const struct aicore_matmul_store *store);
void aicpu_abi_core_matmul_batches(struct aicore_matmul *matmul, uint32_t loops,
                                   const struct aicore_matmul_batch *call,
                                   const struct aicore_matmul_store *store);

/* GetBatchTensorC. Returns the next batch's place in the workspace. Unless `to` is NULL, it also
 * copies the batch there. */
struct aicore_tensor_view aicpu_abi_core_matmul_get_batch(struct aicore_matmul *matmul,
                                                          const struct aicore_tensor_view *to);

/* GetTensorC, IterateAll, WaitIterateAll or WaitIterateBatch, and End. */
void aicpu_abi_core_matmul_get(struct aicore_matmul *matmul,
                               const struct aicore_matmul_store *store);
void aicpu_abi_core_matmul_all(struct aicore_matmul *matmul,
                               const struct aicore_matmul_store *store);
void aicpu_abi_core_matmul_wait(struct aicore_matmul *matmul);
void aicpu_abi_core_matmul_end(struct aicore_matmul *matmul);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
