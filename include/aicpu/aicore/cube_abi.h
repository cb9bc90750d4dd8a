/* cube_abi.h: the C functions behind LoadData, Mmad and Fixpipe. The rules in core_abi.h apply.
 *
 * The vendor's parameter classes derive from the structs here, so their fields have its names.
 */
#ifndef AICPU_AICORE_CUBE_ABI_H
#define AICPU_AICORE_CUBE_ABI_H

#include <aicpu/aicore/core_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* A row-major matrix of floats, as the BLAS takes it. */
struct aicore_float_matrix {
    const float *data;
    int32_t pitch;      /* in elements, from one stored row to the next */
    bool is_transposed; /* the product uses the transpose of what is stored */
};

/* Stores a × b in c, or with `adds` adds it to c. The shape is M, N and K, and the pitch is that of
 * c. Returns false if aicpu was built without a BLAS. */
typedef bool aicore_gemm_function(struct aicore_float_matrix a, struct aicore_float_matrix b,
                                  float *c, int32_t pitch, const int32_t shape[3], bool adds);

/* This is in libaicpu-blas. A kernel passes its address with each product, so only programs that
 * multiply matrices are linked to that library. */
aicore_gemm_function aicpu_abi_blas_multiply;

/* Loads into L0A and L0B. */

struct aicore_load2d_params {
    uint16_t startIndex;
    uint8_t repeatTimes;
    uint16_t srcStride;
    uint8_t sid;
    uint16_t dstGap;
    bool ifTranspose;
    uint8_t addrMode;
};

struct aicore_transpose_params {
    uint16_t startIndex;
    uint8_t repeatTimes;
    uint16_t srcStride, dstGap, dstFracGap;
    uint8_t addrMode;
};

struct aicore_load3d_params {
    uint8_t padList[4];
    uint16_t l1H, l1W, channelSize, kExtension, mExtension, kStartPt, mStartPt;
    uint8_t strideW, strideH, filterW, filterH, dilationFilterW, dilationFilterH;
    bool enTranspose, enSmallK, filterSizeW, filterSizeH, fMatrixCtrl;
};

void aicpu_abi_core_load2d(const struct aicore_tensor_view *to,
                           const struct aicore_tensor_view *from, enum aicore_dtype dtype,
                           const struct aicore_load2d_params *params);
void aicpu_abi_core_load_transposed(const struct aicore_tensor_view *to,
                                    const struct aicore_tensor_view *from, enum aicore_dtype dtype,
                                    const struct aicore_transpose_params *params);
void aicpu_abi_core_load_sparse(const struct aicore_tensor_view *to,
                                const struct aicore_tensor_view *from,
                                const struct aicore_tensor_view *indices,
                                const struct aicore_load2d_params *params);

/* This ignores padList, l1H and l1W in its parameters. It reads them, and the padding value, from
 * the registers that the four functions after it set. */
void aicpu_abi_core_load3d(const struct aicore_tensor_view *to,
                           const struct aicore_tensor_view *from, enum aicore_dtype dtype,
                           const struct aicore_load3d_params *params);

void aicpu_abi_core_set_map(uint16_t height, uint16_t width, const uint8_t pads[4], bool is_left);
void aicpu_abi_core_set_pad(uint32_t bits);
void aicpu_abi_core_set_boundary(uint32_t bytes);
void aicpu_abi_core_set_repeat(uint16_t stride, uint8_t time, uint8_t mode, uint16_t to_stride);

/* Mmad. */

struct aicore_mmad_params {
    uint16_t m, n, k;
    bool isBias;
    int32_t fmOffset;
    bool enSsparse, enWinogradA, enWinogradB;
    uint8_t unitFlag;
    bool cmatrixSource, cmatrixInitVal, kDirectionAlign, disableGemv;
};

struct aicore_mmad_call {
    const struct aicore_tensor_view *c, *a, *b;
    const struct aicore_tensor_view *bias; /* may be NULL */
    enum aicore_dtype dtype;               /* of a and b */
    bool is_sparse;                        /* the call is MmadWithSparse */
};

void aicpu_abi_core_mmad(const struct aicore_mmad_call *call,
                         const struct aicore_mmad_params *params);
void aicpu_abi_core_set_hf32(bool is_on);
void aicpu_abi_core_set_hf32_rounding(bool ties_go_to_zero);

/* Copies out of L0C. */

/* Where a mode of quantisation finds its scales. */
enum aicore_scales {
    AICORE_SCALES_NONE,
    AICORE_SCALES_SCALAR, /* in one word for the whole matrix */
    AICORE_SCALES_VECTOR  /* in a word for each column */
};

#define AICORE_B8 (AICORE_I8 | AICORE_U8)

/* The values of QuantMode_t after NoQuant. Each row has the vendor's name, the type of the sums,
 * the types of the result, the scales, and whether only dav-3510 has the mode. */
#define AICORE_QUANT_MODES(MODE)                                                                   \
    MODE(F322F16, FLOAT, AICORE_F16, NONE, false)                                                  \
    MODE(F322BF16, FLOAT, AICORE_BF16, NONE, false)                                                \
    MODE(DEQF16, INT32, AICORE_F16, SCALAR, false)                                                 \
    MODE(VDEQF16, INT32, AICORE_F16, VECTOR, false)                                                \
    MODE(QF322B8_PRE, FLOAT, AICORE_B8, SCALAR, false)                                             \
    MODE(VQF322B8_PRE, FLOAT, AICORE_B8, VECTOR, false)                                            \
    MODE(REQ8, INT32, AICORE_B8, SCALAR, false)                                                    \
    MODE(VREQ8, INT32, AICORE_B8, VECTOR, false)                                                   \
    MODE(QS322BF16_PRE, INT32, AICORE_BF16, SCALAR, true)                                          \
    MODE(VQS322BF16_PRE, INT32, AICORE_BF16, VECTOR, true)                                         \
    MODE(QF322F16_PRE, FLOAT, AICORE_F16, SCALAR, true)                                            \
    MODE(VQF322F16_PRE, FLOAT, AICORE_F16, VECTOR, true)                                           \
    MODE(QF322BF16_PRE, FLOAT, AICORE_BF16, SCALAR, true)                                          \
    MODE(VQF322BF16_PRE, FLOAT, AICORE_BF16, VECTOR, true)                                         \
    MODE(QF322F32_PRE, FLOAT, AICORE_F32, SCALAR, true)                                            \
    MODE(VQF322F32_PRE, FLOAT, AICORE_F32, VECTOR, true)

#define AICORE_QUANT_ENUMERATOR(name, ...) AICORE_QUANT_##name,

enum aicore_quant_mode {
    AICORE_QUANT_NONE,
    AICORE_QUANT_MODES(AICORE_QUANT_ENUMERATOR) AICORE_QUANT_MODE_COUNT
};

enum aicore_result_layout {
    AICORE_RESULT_ROWS,   /* ND */
    AICORE_RESULT_NZ,     /* in fractals */
    AICORE_RESULT_COLUMNS /* DN, which only dav-3510 has */
};

struct aicore_fixpipe_call {
    const struct aicore_tensor_view *to, *from;
    enum aicore_dtype to_dtype, from_dtype;
    enum aicore_result_layout layout;
    enum aicore_quant_mode quant_mode;
    uint32_t rows, columns;          /* mSize and nSize */
    uint32_t from_stride, to_stride; /* srcStride and dstStride */
    uint8_t unit_flag;
    bool applies_relu;
    bool splits_channels; /* the destination's fractals have 8 columns, and not 16 */

    /* A DataCopy ignores the rest, and reads the registers that the setters below write. */
    uint64_t word;                          /* deqScalar */
    const struct aicore_tensor_view *table; /* cbufWorkspace, or NULL */
    uint32_t matrices, from_matrix_stride, to_matrix_stride;
    bool has_3510_units;    /* the strides are those of FixpipeParamsArch3510 */
    uint32_t from_row_step; /* srcNzC0Stride, for AICORE_RESULT_COLUMNS */
};

void aicpu_abi_core_fixpipe(const struct aicore_fixpipe_call *call);

/* DataCopy with DataCopyCO12DstParams. */
void aicpu_abi_core_copy_result(const struct aicore_fixpipe_call *call);

void aicpu_abi_core_set_quant_word(uint64_t word);
void aicpu_abi_core_set_quant_table(const struct aicore_tensor_view *table, bool clears_unit_flags);
void aicpu_abi_core_set_nz2nd(uint32_t matrices, uint32_t from_stride, uint32_t to_stride);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
