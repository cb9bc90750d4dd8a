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

/* This ignores padList, l1H and l1W in its parameters. It reads them, and the padding value, from
 * the registers that the four functions after it set. */
void aicpu_abi_core_load3d(const struct aicore_tensor_view *to,
                           const struct aicore_tensor_view *from, enum aicore_dtype dtype,
                           const struct aicore_load3d_params *params);

void aicpu_abi_core_set_map(uint16_t height, uint16_t width, const uint8_t pads[4], bool is_left);
void aicpu_abi_core_set_pad(uint32_t bits);
void aicpu_abi_core_set_boundary(uint32_t bytes);
void aicpu_abi_core_set_repeat(uint16_t stride, uint8_t time, uint8_t mode);

/* Mmad and Fixpipe. */

struct aicore_mmad_params {
    uint16_t m, n, k;
    bool isBias;
    int32_t fmOffset;
    bool enSsparse, enWinogradA, enWinogradB;
    uint8_t unitFlag;
    bool cmatrixSource, cmatrixInitVal, kDirectionAlign;
};

struct aicore_mmad_call {
    const struct aicore_tensor_view *c, *a, *b;
    const struct aicore_tensor_view *bias; /* may be NULL */
    enum aicore_dtype dtype;               /* of a and b */
    aicore_gemm_function *multiply;
};

struct aicore_fixpipe_call {
    const struct aicore_tensor_view *to, *from;
    enum aicore_dtype to_dtype, from_dtype;
    enum aicore_dtype quant_dtype;    /* what quantPre converts to; OTHER for NoQuant */
    uint32_t rows, columns, matrices; /* mSize, nSize and ndNum */
    uint32_t from_stride, to_stride, from_matrix_stride, to_matrix_stride;
    bool is_nz; /* the destination is NZ, and not row-major */
    bool applies_relu;
    bool splits_channels; /* the destination's fractals have 8 columns, and not 16 */
};

void aicpu_abi_core_mmad(const struct aicore_mmad_call *call,
                         const struct aicore_mmad_params *params);
void aicpu_abi_core_fixpipe(const struct aicore_fixpipe_call *call);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
