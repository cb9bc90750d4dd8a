#include "aicore/numeric/dtype.h"

#include <string.h>

const struct dtype_info dtype_infos[] = {
    [AICORE_DTYPE_OTHER] = { "other", 8 },
    [AICORE_DTYPE_INT4] = { "int4", 4, true },
    [AICORE_DTYPE_INT8] = { "int8", 8, true },
    [AICORE_DTYPE_UINT8] = { "uint8", 8, false },
    [AICORE_DTYPE_INT16] = { "int16", 16, true },
    [AICORE_DTYPE_UINT16] = { "uint16", 16, false },
    [AICORE_DTYPE_INT32] = { "int32", 32, true },
    [AICORE_DTYPE_UINT32] = { "uint32", 32, false },
    [AICORE_DTYPE_INT64] = { "int64", 64, true },
    [AICORE_DTYPE_UINT64] = { "uint64", 64, false },
    [AICORE_DTYPE_HALF] = { "float16", 16, true, 11, -14 },
    [AICORE_DTYPE_BFLOAT16] = { "bfloat16", 16, true, 8, -126 },
    [AICORE_DTYPE_FLOAT] = { "float32", 32, true, 24, -126 },
};

void element_copy(void *to, size_t to_index, const void *from, size_t from_index,
                  enum aicore_dtype dtype)
{
    const size_t size = dtype_bits(dtype) / 8;
    if (size) {
        memcpy((char *)to + to_index * size, (const char *)from + from_index * size, size);
        return;
    }
    uint8_t *byte = (uint8_t *)to + to_index / 2;
    const unsigned bits = ((const uint8_t *)from)[from_index / 2] >> from_index % 2 * 4 & 0xFU;
    *byte = (uint8_t)(to_index % 2 ? (*byte & 0x0FU) | bits << 4 : (*byte & 0xF0U) | bits);
}
