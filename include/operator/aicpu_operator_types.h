/* aicpu_operator_types.h: the element types and formats of tensors, as tables. The enums of the
 * namespaces aicpu and ge, and the library's names and sizes, are all made from them. */
#ifndef AICPU_OPERATOR_TYPES_H
#define AICPU_OPERATOR_TYPES_H

/* Name, value, and the bits of one element. A type with no fixed size has 0 bits. */
#define AICPU_DATA_TYPES(X)                                                                        \
    X(DT_FLOAT, 0, 32)                                                                             \
    X(DT_FLOAT16, 1, 16)                                                                           \
    X(DT_INT8, 2, 8)                                                                               \
    X(DT_INT32, 3, 32)                                                                             \
    X(DT_UINT8, 4, 8)                                                                              \
    X(DT_INT16, 6, 16)                                                                             \
    X(DT_UINT16, 7, 16)                                                                            \
    X(DT_UINT32, 8, 32)                                                                            \
    X(DT_INT64, 9, 64)                                                                             \
    X(DT_UINT64, 10, 64)                                                                           \
    X(DT_DOUBLE, 11, 64)                                                                           \
    X(DT_BOOL, 12, 8)                                                                              \
    X(DT_STRING, 13, 0)                                                                            \
    X(DT_DUAL_SUB_INT8, 14, 8)                                                                     \
    X(DT_DUAL_SUB_UINT8, 15, 8)                                                                    \
    X(DT_COMPLEX64, 16, 64)                                                                        \
    X(DT_COMPLEX128, 17, 128)                                                                      \
    X(DT_QINT8, 18, 8)                                                                             \
    X(DT_QINT16, 19, 16)                                                                           \
    X(DT_QINT32, 20, 32)                                                                           \
    X(DT_QUINT8, 21, 8)                                                                            \
    X(DT_QUINT16, 22, 16)                                                                          \
    X(DT_RESOURCE, 23, 0)                                                                          \
    X(DT_STRING_REF, 24, 0)                                                                        \
    X(DT_DUAL, 25, 0)                                                                              \
    X(DT_BFLOAT16, 27, 16)                                                                         \
    X(DT_UNDEFINED, 28, 0)                                                                         \
    X(DT_INT4, 29, 4)                                                                              \
    X(DT_UINT1, 30, 1)                                                                             \
    X(DT_INT2, 31, 2)                                                                              \
    X(DT_UINT2, 32, 2)                                                                             \
    X(DT_COMPLEX32, 33, 32)                                                                        \
    X(DT_HIFLOAT8, 34, 8)                                                                          \
    X(DT_FLOAT8_E5M2, 35, 8)                                                                       \
    X(DT_FLOAT8_E4M3FN, 36, 8)                                                                     \
    X(DT_FLOAT8_E8M0, 37, 8)                                                                       \
    X(DT_FLOAT6_E3M2, 38, 6)                                                                       \
    X(DT_FLOAT6_E2M3, 39, 6)                                                                       \
    X(DT_FLOAT4_E2M1, 40, 4)                                                                       \
    X(DT_FLOAT4_E1M2, 41, 4)                                                                       \
    X(DT_MAX, 42, 0)

/* Name and value. */
#define AICPU_FORMATS(X)                                                                           \
    X(FORMAT_NCHW, 0)                                                                              \
    X(FORMAT_NHWC, 1)                                                                              \
    X(FORMAT_ND, 2)                                                                                \
    X(FORMAT_NC1HWC0, 3)                                                                           \
    X(FORMAT_FRACTAL_Z, 4)                                                                         \
    X(FORMAT_NC1C0HWPAD, 5)                                                                        \
    X(FORMAT_NHWC1C0, 6)                                                                           \
    X(FORMAT_FSR_NCHW, 7)                                                                          \
    X(FORMAT_FRACTAL_DECONV, 8)                                                                    \
    X(FORMAT_C1HWNC0, 9)                                                                           \
    X(FORMAT_FRACTAL_DECONV_TRANSPOSE, 10)                                                         \
    X(FORMAT_FRACTAL_DECONV_SP_STRIDE_TRANS, 11)                                                   \
    X(FORMAT_NC1HWC0_C04, 12)                                                                      \
    X(FORMAT_FRACTAL_Z_C04, 13)                                                                    \
    X(FORMAT_CHWN, 14)                                                                             \
    X(FORMAT_FRACTAL_DECONV_SP_STRIDE8_TRANS, 15)                                                  \
    X(FORMAT_HWCN, 16)                                                                             \
    X(FORMAT_NC1KHKWHWC0, 17)                                                                      \
    X(FORMAT_BN_WEIGHT, 18)                                                                        \
    X(FORMAT_FILTER_HWCK, 19)                                                                      \
    X(FORMAT_HASHTABLE_LOOKUP_LOOKUPS, 20)                                                         \
    X(FORMAT_HASHTABLE_LOOKUP_KEYS, 21)                                                            \
    X(FORMAT_HASHTABLE_LOOKUP_VALUE, 22)                                                           \
    X(FORMAT_HASHTABLE_LOOKUP_OUTPUT, 23)                                                          \
    X(FORMAT_HASHTABLE_LOOKUP_HITS, 24)                                                            \
    X(FORMAT_C1HWNCoC0, 25)                                                                        \
    X(FORMAT_MD, 26)                                                                               \
    X(FORMAT_NDHWC, 27)                                                                            \
    X(FORMAT_FRACTAL_ZZ, 28)                                                                       \
    X(FORMAT_FRACTAL_NZ, 29)                                                                       \
    X(FORMAT_NCDHW, 30)                                                                            \
    X(FORMAT_DHWCN, 31)                                                                            \
    X(FORMAT_NDC1HWC0, 32)                                                                         \
    X(FORMAT_FRACTAL_Z_3D, 33)                                                                     \
    X(FORMAT_CN, 34)                                                                               \
    X(FORMAT_NC, 35)                                                                               \
    X(FORMAT_DHWNC, 36)                                                                            \
    X(FORMAT_FRACTAL_Z_3D_TRANSPOSE, 37)                                                           \
    X(FORMAT_FRACTAL_ZN_LSTM, 38)                                                                  \
    X(FORMAT_FRACTAL_Z_G, 39)                                                                      \
    X(FORMAT_RESERVED, 40)                                                                         \
    X(FORMAT_ALL, 41)                                                                              \
    X(FORMAT_NULL, 42)                                                                             \
    X(FORMAT_ND_RNN_BIAS, 43)                                                                      \
    X(FORMAT_FRACTAL_ZN_RNN, 44)                                                                   \
    X(FORMAT_NYUV, 45)                                                                             \
    X(FORMAT_NYUV_A, 46)                                                                           \
    X(FORMAT_NCL, 47)                                                                              \
    X(FORMAT_FRACTAL_Z_WINO, 48)                                                                   \
    X(FORMAT_C1HWC0, 49)                                                                           \
    X(FORMAT_FRACTAL_NZ_C0_16, 50)                                                                 \
    X(FORMAT_FRACTAL_NZ_C0_32, 51)                                                                 \
    X(FORMAT_END, 52)                                                                              \
    X(FORMAT_MAX, 255)

#define AICPU_DATA_TYPE_ENUMERATOR(name, value, bits) name = (value),
#define AICPU_FORMAT_ENUMERATOR(name, value) name = (value),

#endif
