/* format_utils.h: questions about formats. */
#ifndef AICPU_OPDEV_FORMAT_UTILS_H
#define AICPU_OPDEV_FORMAT_UTILS_H
#pragma GCC system_header

#include "common_types.h"

namespace op
{

inline Format GetPrimaryFormat(Format format)
{
    return static_cast<Format>(ge::GetPrimaryFormat(format));
}

/* Whether the elements are stored in the device's blocks, and not row by row. */
inline bool IsPrivateFormat(Format format)
{
    const Format plain[] = { ge::FORMAT_ND,    ge::FORMAT_NCHW,  ge::FORMAT_NHWC, ge::FORMAT_HWCN,
                             ge::FORMAT_NDHWC, ge::FORMAT_NCDHW, ge::FORMAT_NC,   ge::FORMAT_NCL };
    return std::find(std::begin(plain), std::end(plain), GetPrimaryFormat(format)) ==
           std::end(plain);
}

} // namespace op

#endif
