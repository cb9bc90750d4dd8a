/* require.h: checks one operand of a call that does not describe its footprints. */
#ifndef AICPU_AICORE_ISSUE_REQUIRE_H
#define AICPU_AICORE_ISSUE_REQUIRE_H

#include "aicore/issue/bounds.h"
#include "aicore/memory/buffers.h"

static inline char *tensor_require(struct aicore *core, const struct aicore_tensor_view *view,
                                   const char *role, size_t size, size_t alignment)
{
    struct footprint operand = { role, view, .alignment = (uint16_t)alignment, .run = size };
    bounds_check(core, &operand);
    return operand.data;
}

static inline char *tensor_require_in(struct aicore *core, const struct aicore_tensor_view *view,
                                      enum aicore_buffer buffer, const char *role, size_t size,
                                      size_t alignment)
{
    struct footprint operand = { role, view, .buffers = (uint8_t)(1U << buffer),
                                 .alignment = (uint16_t)alignment, .run = size };
    bounds_check(core, &operand);
    return operand.data;
}

#endif
