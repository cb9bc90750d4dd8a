/* cube_abi.h: what the cube unit's headers call. The terms of core_abi.h hold here too. */
#ifndef AICPU_CUBE_ABI_H
#define AICPU_CUBE_ABI_H

#include <aicpu/aicore/core_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* A row-major matrix of floats, or its transpose. */
struct aicpu_factor {
    const float *data;
    int32_t pitch;
    bool is_transposed;
};

/* Sets c, or adds to it, the product of an m × k and a k × n matrix. False if there is no BLAS. */
typedef bool aicpu_multiplier(struct aicpu_factor a, struct aicpu_factor b, float *c, int32_t pitch,
                              const int32_t shape[3], bool adds);

/* In libaicpu-blas. Kernels hand it over, so that only those that multiply load a BLAS. */
aicpu_multiplier aicpu_abi_blas_multiply;

/* Loads. */

struct aicpu_load2d_params {
    uint16_t startIndex;
    uint8_t repeatTimes;
    uint16_t srcStride;
    uint8_t sid;
    uint16_t dstGap;
    bool ifTranspose;
    uint8_t addrMode;
};

struct aicpu_transpose_params {
    uint16_t startIndex;
    uint8_t repeatTimes;
    uint16_t srcStride, dstGap, dstFracGap;
    uint8_t addrMode;
};

struct aicpu_load3d_params {
    uint8_t padList[4];
    uint16_t l1H, l1W, channelSize, kExtension, mExtension, kStartPt, mStartPt;
    uint8_t strideW, strideH, filterW, filterH, dilationFilterW, dilationFilterH;
    bool enTranspose, enSmallK, filterSizeW, filterSizeH, fMatrixCtrl;
};

void aicpu_abi_core_load2d(const struct aicpu_span *to, const struct aicpu_span *from,
                           enum aicpu_element element, const struct aicpu_load2d_params *params);
void aicpu_abi_core_load_transposed(const struct aicpu_span *to, const struct aicpu_span *from,
                                    enum aicpu_element element,
                                    const struct aicpu_transpose_params *params);

/* It takes the map and the padding from these registers, and never from its parameters. */
void aicpu_abi_core_load3d(const struct aicpu_span *to, const struct aicpu_span *from,
                           enum aicpu_element element, const struct aicpu_load3d_params *params);
void aicpu_abi_core_set_map(uint16_t height, uint16_t width, const uint8_t pads[4], bool is_left);
void aicpu_abi_core_set_pad(uint32_t bits);
void aicpu_abi_core_set_boundary(uint32_t bytes);
void aicpu_abi_core_set_repeat(uint16_t stride, uint8_t time, uint8_t mode);

/* Mmad and Fixpipe. */

struct aicpu_mmad_params {
    uint16_t m, n, k;
    bool isBias;
    int32_t fmOffset;
    bool enSsparse, enWinogradA, enWinogradB;
    uint8_t unitFlag;
    bool cmatrixSource, cmatrixInitVal, kDirectionAlign;
};

struct aicpu_mmad_call {
    const struct aicpu_span *c, *a, *b, *bias; /* the last may be null */
    enum aicpu_element element;
    aicpu_multiplier *multiply;
};

struct aicpu_fixpipe_call {
    const struct aicpu_span *to, *from;
    enum aicpu_element to_element, from_element;
    enum aicpu_element asked; /* what quantPre converts to; AICPU_E_OTHER for NoQuant */
    uint32_t rows, columns, matrices;
    uint32_t from_stride, to_stride, from_matrix_stride, to_matrix_stride;
    bool is_nz, clamps, splits_channels;
};

void aicpu_abi_core_mmad(const struct aicpu_mmad_call *call,
                         const struct aicpu_mmad_params *params);
void aicpu_abi_core_fixpipe(const struct aicpu_fixpipe_call *call);

/* Tilings. */

// clang-format off
#define AICPU_TILING_FIELDS(X) \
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

#define AICPU_TILING_FIELD(name) int32_t name;

struct TCubeTiling {
    AICPU_TILING_FIELDS(AICPU_TILING_FIELD)
};

/* No field holds the transposes that a tiling was made for. Ours put this in mxTypePara, with bit 0
 * for A and bit 1 for B. */
#define AICPU_TILING_MARK 0x54494C00

/* In the order of CubeFormat. */
enum aicpu_format {
    AICPU_ND,
    AICPU_NZ,
    AICPU_ZN,
    AICPU_ZZ,
    AICPU_NN,
    AICPU_ND_ALIGN,
    AICPU_SCALAR,
    AICPU_VECTOR
};

struct aicpu_matrix_type {
    enum aicpu_position position;
    enum aicpu_format format;
    enum aicpu_element element;
    bool is_transposed; /* ISTRANS */
};

enum {
    AICPU_A,
    AICPU_B,
    AICPU_C,
    AICPU_BIAS,
    AICPU_OPERANDS
};

/* Shapes are M, N, K. A size that is not positive is left to the planner. */
struct aicpu_tiling_request {
    struct aicpu_matrix_type types[AICPU_OPERANDS];
    int32_t whole[4]; /* M, N, Ka, Kb */
    int32_t shape[3], base[3], single[3], grain[3];
    int32_t cores, l1_size, l0c_size, ub_size;
    bool has_bias, splits_k, goes_along_n;
};

/* These two are for the host. The first warns with the reason when it returns false. */
bool aicpu_abi_core_plan(const struct aicpu_tiling_request *request, struct TCubeTiling *tiling);

struct aicpu_platform {
    uint32_t cube_cores, vector_cores;
    uint64_t sizes[9]; /* in the order of CoreMemType */
};

struct aicpu_platform aicpu_abi_core_platform(void);

#define AICPU_SYSTEM_WORKSPACE_SIZE (16 << 20)
uint8_t *aicpu_abi_core_system_workspace(void);

/* Matmul. */

struct aicpu_operand {
    struct aicpu_span span;
    float scalar;
    bool is_set, is_scalar, is_transposed;
};

struct aicpu_matmul {
    /* Set by the header. */
    struct aicpu_matrix_type types[AICPU_OPERANDS];
    aicpu_multiplier *multiply;
    int32_t order; /* 0 along M, 1 along N, or 2 for the tiling's */
    bool doubles_tiles, is_cube_only;

    /* The runtime's. */
    bool has_tiling, has_workspace, is_asynchronous, has_tile, is_delivered;
    uint32_t slot;
    struct TCubeTiling tiling;
    int32_t c_pitch;
    struct aicpu_operand operands[AICPU_OPERANDS];
    int64_t next_tile;
    int32_t tile[4]; /* its first row and column, and how many of each */
};

struct aicpu_matmul_store {
    const struct aicpu_span *to, *also_to; /* the second may be null */
    uint8_t atomic;
    bool is_sequential;
};

/* Returns whether this core only serves, and so runs no more of the kernel. */
bool aicpu_abi_core_matmul_register(bool is_cube_only);
void aicpu_abi_core_matmul_init(struct aicpu_matmul *matmul, const struct TCubeTiling *tiling);
void aicpu_abi_core_matmul_set(struct aicpu_matmul *matmul, int which,
                               const struct aicpu_operand *operand);

/* A size of -1 stays as it is. */
void aicpu_abi_core_matmul_set_part(struct aicpu_matmul *matmul, const int32_t shape[3]);
void aicpu_abi_core_matmul_set_whole(struct aicpu_matmul *matmul, const int32_t shape[5]);
bool aicpu_abi_core_matmul_iterate(struct aicpu_matmul *matmul, bool waits, bool adds);
void aicpu_abi_core_matmul_get(struct aicpu_matmul *matmul, const struct aicpu_matmul_store *store);
void aicpu_abi_core_matmul_all(struct aicpu_matmul *matmul, const struct aicpu_matmul_store *store);
void aicpu_abi_core_matmul_end(struct aicpu_matmul *matmul);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
