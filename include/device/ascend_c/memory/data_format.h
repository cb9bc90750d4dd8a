/* data_format.h: the layouts of a tensor. Host code names them too, so this is plain C++. */
#ifndef AICPU_ASCEND_C_MEMORY_DATA_FORMAT_H
#define AICPU_ASCEND_C_MEMORY_DATA_FORMAT_H

#include <cstdint>

namespace AscendC
{

enum class DataFormat : uint8_t {
    ND,
    NZ,
    NCHW,
    NC1HWC0,
    NHWC,
    NCDHW,
    NDC1HWC0,
    FRACTAL_Z_3D
};

} // namespace AscendC

#endif
