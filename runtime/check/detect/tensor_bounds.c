#include "check/detect/tensor_bounds.h"

#include "check/report/report.h"
#include "check/shadow/arena.h"
#include "check/shadow/tensors.h"

/* An allocation may hold more than the tensors: data that one of them points to, say. So an access
 * inside it counts as an overrun only within this distance of a tensor, or within the tensor's
 * size.
 */
#define MIN_REACH 512

static size_t distance_from(const struct aicpu_tensor_run *tensor, uintptr_t address)
{
    const uintptr_t start = (uintptr_t)tensor->data;
    if (address < start)
        return start - address;
    return address - start < tensor->size ? 0 : address - start - tensor->size;
}

/* Among the tensors in the allocation that this address of the arena is in or next to. */
static const struct aicpu_tensor_run *find_nearest(uintptr_t address)
{
    const struct aicpu_operator_run *run = check_self.operator_run;
    const struct aicpu_tensor_run *nearest = NULL;
    for (size_t i = 0; i < run->tensor_count; i++) {
        const struct aicpu_tensor_run *tensor = &run->tensors[i];
        if (check_tensor_is_bounded(tensor) &&
            check_arena_share_slot(address, (uintptr_t)tensor->data) &&
            (!nearest || distance_from(tensor, address) <= distance_from(nearest, address)))
            nearest = tensor;
    }
    return nearest;
}

/* Needs the lock. */
static bool is_overrun(const struct aicpu_tensor_run *tensor, uintptr_t address)
{
    const struct check_allocation *allocation = check_allocation_near(address);
    if (!allocation || allocation->freed.epoch)
        return false;
    return address - allocation->start >= allocation->size ||
           distance_from(tensor, address) < (tensor->size > MIN_REACH ? tensor->size : MIN_REACH);
}

static void report_host_tensor(const struct check_access *access)
{
    if (access->code == check_self.last_host_access && !access->call)
        return;
    check_self.last_host_access = access->code;
    CHECK_LOCKED
    {
        const struct check_access_record record = check_access_record_of(access);
        check_report_unreachable(&record, access->address, "a tensor in host memory");
    }
}

/* Memory that aclrtHostRegister has mapped is the only other memory with a lasting cell. */
static bool is_registered(uintptr_t address)
{
    const struct check_region *region = check_region_at(address);
    return region && check_cell_load(&region->cells[address % CHECK_REGION_SIZE / CHECK_WORD]);
}

size_t check_tensor_bounds(const struct check_access *access)
{
    const uintptr_t address = access->address;
    if (!access->size)
        return 0;
    if (!check_in_arena(address)) {
        if (!check_self.operator_run->is_launched || !check_tensor_holding(address, 1) ||
            is_registered(address))
            return access->size;
        report_host_tensor(access);
        return 0;
    }

    const struct aicpu_tensor_run *tensor =
        check_tensor_holding(address, access->size) ? NULL : find_nearest(address);
    size_t valid = access->size;
    if (!tensor)
        return valid;
    CHECK_LOCKED
    {
        if (is_overrun(tensor, address)) {
            const struct check_access_record record = check_access_record_of(access);
            check_report_tensor_overrun(&record, address, tensor);
            const size_t offset = address - (uintptr_t)tensor->data;
            valid = offset < tensor->size ? tensor->size - offset : 0;
        }
    }
    return valid;
}
