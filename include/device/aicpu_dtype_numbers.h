/* aicpu_dtype_numbers.h: the numbers of element types, for kernels that compare ORIG_DTYPE_X with
 * them in #if. A build asks for this header with -include. No other header includes it, because
 * host code has enumerators of the same names. */
#ifndef AICPU_DTYPE_NUMBERS_H
#define AICPU_DTYPE_NUMBERS_H

#define DT_FLOAT 0
#define DT_FLOAT16 1
#define DT_INT8 2
#define DT_INT32 3
#define DT_UINT8 4
#define DT_INT16 6
#define DT_UINT16 7
#define DT_UINT32 8
#define DT_INT64 9
#define DT_UINT64 10
#define DT_DOUBLE 11
#define DT_BOOL 12
#define DT_BF16 27
#define DT_INT4 29

#endif
