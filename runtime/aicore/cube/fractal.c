#include "aicore/cube/fractal.h"

char *cube_require(struct aicore *core, const struct aicore_tensor_view *view,
                   enum aicore_buffer buffer, const char *role, size_t size)
{
    struct aicore_tensor_view whole = *view;
    if (whole.bytes_left > 0)
        whole.bytes_left = (int64_t)round_up((uint64_t)whole.bytes_left, 2 * FRACTAL_BYTES);
    return tensor_require_in(core, &whole, buffer, role, size, buffer_alignment(buffer));
}
