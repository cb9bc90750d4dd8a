/* element.c: GetValue, SetValue and operator(), where the header cannot do them inline.
 *
 * Under the checker it never does, and each access to a local element is an instruction on PIPE_S.
 * operator() only returns a reference, which the kernel may read, write or leave alone. So it
 * issues nothing itself. The checker calls back when the kernel's instrumented code uses the
 * reference.
 */
#include "aicore/scalar/element.h"

#include <string.h>

#include "aicore/hazard/hazards.h"
#include "aicore/issue/bounds.h"
#include "aicore/issue/ownership.h"
#include "aicore/issue/watch.h"
#include "aicore/memory/buffers.h"
#include "aicore/memory/lifetime.h"

_Thread_local char *aicpu_abi_core_ub;
_Thread_local uint64_t aicpu_abi_core_ub_size;

static void issue_element(struct aicore *core, uint64_t address, size_t size, bool is_write)
{
    const struct aicore_tensor_view view = { address, AICORE_UNLIMITED,
                                             .position = AICORE_POSITION_VECCALC };
    struct footprint element;
    footprint_in_ub(&element, "the element", &view, is_write ? ACCESS_WRITE_CONSTANT : ACCESS_READ,
                    8, size);
    element.alignment = 1;
    if (!is_write)
        core->unread_copy = NULL;
    aicore_issue(core, &(struct instruction){ PIPE_S, .operands = &element, .operand_count = 1 });
}

static bool is_from_global_tensor(const struct references *references, const void *address)
{
    for (size_t i = 0; references->global_count && i < RECENT_REFERENCES; i++)
        if (references->global[i] == address)
            return true;
    return false;
}

void element_check_global(struct aicore *core, const void *address, size_t size, bool is_write,
                          bool is_through_tensor)
{
    hazards_check_global(core, address, size, is_write, is_through_tensor);
    ownership_check_scalar(core, address, size, is_write);
}

static void check_pointer(const void *address, size_t size, bool is_write, uintptr_t code)
{
    struct references *references = &aicore_current->references;
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)references->ub;
    if (references->ub && offset < MAX_UB_BYTES) {
        if (address != references->issued[is_write])
            issue_element(aicore_enter("operator()", code), offset, size, is_write);
        references->issued[is_write] = NULL;
        return;
    }
    const bool is_reference = is_from_global_tensor(references, address);
    element_check_global(aicore_enter(is_reference ? "operator()" : "pointer access", code),
                         address, size, is_write, is_reference);
}

void element_follow_pointers(const struct aicore *core)
{
    const char *ub = core->references.ub;
    aicore_check_hooks()->follows_pointers(check_pointer, ub, ub ? MAX_UB_BYTES : 0);
}

static void show_to_checker(struct aicore *core, const struct footprint *element)
{
    struct references *references = &core->references;
    const char *address = element->data + element->offset;
    const bool is_reference = strcmp(core->call, "operator()") == 0;
    if (element->buffer == BUFFER_GM) {
        if (is_reference)
            references->global[references->global_count++ % RECENT_REFERENCES] = address;
        return;
    }
    if (element->view->allocation)
        lifetime_check(core, element->view, element->role, footprint_writes(element));
    references->issued[false] = references->issued[true] = NULL;
    if (!is_reference) {
        references->issued[footprint_writes(element)] = address;
        issue_element(core, (uint64_t)(address - core->ub), element->run,
                      footprint_writes(element));
    } else if (!references->ub) {
        references->ub = core->ub;
        element_follow_pointers(core);
    }
}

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
    if (core->watched_accesses)
        watch_check_element(core, &element);
    if (core->hazards) {
        show_to_checker(core, &element);
    } else if (buffer == BUFFER_UB && !core->watched_accesses) {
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
