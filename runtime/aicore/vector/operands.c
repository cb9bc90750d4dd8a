#include "aicore/vector/operands.h"

bool vector_has_work(const struct aicore *core, int64_t count)
{
    AICORE_REQUIRE(count >= 0, "the count is %" PRId64, count);
    return count && aicore_has_unit(core, UNIT_VECTOR);
}

char *vector_require_operand(struct aicore *core, const struct aicore_tensor_view *view,
                             const char *role, size_t size)
{
    return tensor_require_in(core, view, BUFFER_UB, role, size, DATA_BLOCK_BYTES);
}

const char *vector_require_source(struct aicore *core, const struct aicore_tensor_view *view,
                                  const char *role, size_t size, const char *to)
{
    const char *from = vector_require_operand(core, view, role, size);
    AICORE_REQUIRE(to <= from || to >= from + size, "the destination overlaps %s in part", role);
    return from;
}
