/* element.c: GetValue, SetValue and operator(), where the header cannot do them inline. */
#include "aicore/issue/bounds.h"
#include "aicore/issue/watch.h"
#include "aicore/memory/buffers.h"

_Thread_local char *aicpu_abi_core_ub;
_Thread_local uint64_t aicpu_abi_core_ub_size;

void *aicpu_abi_core_element(const char *call, const struct aicore_tensor_view *view,
                             uint64_t index, uint64_t size, bool is_write)
{
    struct aicore *core = AICORE_ENTER(call);
    const enum aicore_buffer buffer = buffer_of(view->position);
    AICORE_REQUIRE(view_has_memory(view), "the tensor has no memory; set or allocate it first");
    AICORE_REQUIRE(buffer <= BUFFER_UB, "%s allows no scalar access", buffer_name(buffer));
    AICORE_REQUIRE(index < (UINT64_C(1) << 48) / size, "index %" PRId64 " is out of range",
                   (int64_t)index);
    struct footprint element = { "the element",
                                 view,
                                 is_write ? ACCESS_WRITE : ACCESS_READ,
                                 .alignment = 1,
                                 .offset = (int64_t)(index * size),
                                 .run = size };
    bounds_check(core, &element);
    if (core->watched_accesses) {
        watch_check_element(core, &element);
    } else if (buffer == BUFFER_UB) {
        aicpu_abi_core_ub = core->ub;
        aicpu_abi_core_ub_size = core->ub_bytes;
    }
    return element.data + element.offset;
}

const void *aicpu_abi_core_inspect(const char *call, const struct aicore_tensor_view *view,
                                   uint64_t size)
{
    struct footprint tensor = { "the tensor", view, ACCESS_READ, .alignment = 1, .run = size };
    bounds_check(AICORE_ENTER(call), &tensor);
    return tensor.data;
}
