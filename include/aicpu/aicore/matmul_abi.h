/* matmul_abi.h: the C functions behind the Matmul class, and behind the host's tiling classes. The
 * rules in core_abi.h apply. */
#ifndef AICPU_AICORE_MATMUL_ABI_H
#define AICPU_AICORE_MATMUL_ABI_H

#include <aicpu/aicore/cube_abi.h>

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

/* TCubeTiling has no field for the transposes that it was planned with, and Matmul needs them to
 * check its calls. So our planner puts this mark in mxTypePara, with bit 0 for A and bit 1 for B.
 */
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

/* A MatmulType. */
struct aicore_matrix_type {
    enum aicore_position position;
    enum aicore_format format;
    enum aicore_dtype dtype;
    bool is_transposed; /* its ISTRANS */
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
};

/* GetTiling, on the host. If there is no tiling, it prints the reason and returns false. */
bool aicpu_abi_core_plan(const struct aicore_tiling_request *request, struct TCubeTiling *tiling);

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

struct aicore_matmul {
    /* The header sets these. */
    struct aicore_matrix_type types[AICORE_MATRICES];
    aicore_gemm_function *multiply;
    int32_t order;      /* of doubled tiles: 0 along M, 1 along N, or 2 as the tiling says */
    bool doubles_tiles; /* ScheduleType::OUTER_PRODUCT */
    bool is_cube_only;  /* ASCENDC_CUBE_ONLY */

    /* The rest start as 0, and belong to the library. SetWorkspace sets `workspace`. */
    struct aicore_tensor_view workspace;
    bool has_tiling;
    bool is_asynchronous; /* the latest Iterate was Iterate<false> */
    bool has_tile;        /* Iterate has computed a tile */
    bool is_delivered;    /* GetTensorC has stored that tile */
    uint32_t slot;        /* the core's scratch array that holds the tile */
    struct TCubeTiling tiling;
    int32_t c_pitch; /* the orgKc of SetOrgShape, or 0 */
    struct aicore_matmul_operand operands[AICORE_MATRICES];
    int64_t next_tile;
    int32_t tile[4]; /* the tile's first row, its first column, its rows and its columns */
};

/* Where GetTensorC or IterateAll stores its result. */
struct aicore_matmul_store {
    const struct aicore_tensor_view *to;
    const struct aicore_tensor_view *also_to; /* may be NULL */
    uint8_t atomic;                           /* enAtomic, which is an enum aicore_atomic */
    bool is_sequential; /* enSequentialWrite: each tile is contiguous, and not at its place in C */
    bool is_asynchronous; /* IterateAll<false> */
    bool will_wait;       /* its waitIterateAll */
};

/* REGIST_MATMUL_OBJ. Returns true on the cube core of a mixed kernel, which must then return. On
 * the device, that core does nothing but serve the Matmul calls of the vector cores. */
bool aicpu_abi_core_matmul_register(bool is_cube_only);
void aicpu_abi_core_matmul_init(struct aicore_matmul *matmul, const struct TCubeTiling *tiling);

/* SetTensorA, SetTensorB or SetBias, according to `which`. */
void aicpu_abi_core_matmul_set(struct aicore_matmul *matmul, int which,
                               const struct aicore_matmul_operand *operand);

/* SetTail takes M, N and K. SetOrgShape takes M, N, Ka, Kb and Kc. A size of -1 is left as it is.
 */
void aicpu_abi_core_matmul_set_part(struct aicore_matmul *matmul, const int32_t shape[3]);
void aicpu_abi_core_matmul_set_whole(struct aicore_matmul *matmul, const int32_t shape[5]);

/* Iterate<waits>(enPartialSum). Returns false when no tile is left. */
bool aicpu_abi_core_matmul_iterate(struct aicore_matmul *matmul, bool waits, bool adds);

/* GetTensorC, IterateAll, WaitIterateAll and End. */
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
