/* tensor_list.c: ListTensorDesc, which reads a list of tensors in global memory.
 *
 * The list is made of 64-bit words:
 * 1. The offset in bytes of part 3.
 * 2. For each tensor, a word whose low half is the number of its dimensions, and then a word for
 *    each dimension. A tensor with no dimensions still has one such word.
 * 3. For each tensor, the address of its data.
 */
#include <string.h>

#include "aicore/state/aicore.h"

static const uint64_t *addresses_of(const uint64_t *list)
{
    AICORE_REQUIRE(list, "the list is NULL; call Init first");
    AICORE_REQUIRE(list[0] && list[0] % sizeof *list == 0 && list[0] <= UINT32_MAX,
                   "this is no list of tensors: its first word, %" PRIu64
                   ", is not the offset of an array of addresses",
                   list[0]);
    return list + list[0] / sizeof *list;
}

static const uint64_t *next_shape(const uint64_t *shape)
{
    const uint32_t dims = (uint32_t)*shape;
    return shape + 1 + (dims ? dims : 1);
}

static uint32_t count_of(const uint64_t *list)
{
    const uint64_t *end = addresses_of(list);
    uint32_t count = 0;
    for (const uint64_t *shape = list + 1; shape < end; shape = next_shape(shape))
        count++;
    return count;
}

void aicpu_abi_core_list_check(const void *list, uint32_t bytes, uint32_t count)
{
    AICORE_ENTER("ListTensorDesc");
    if (bytes == AICORE_UNCHECKED && count == AICORE_UNCHECKED)
        return;
    const uint32_t found = count_of(list);
    const uint64_t size = *(const uint64_t *)list + found * sizeof(uint64_t);
    AICORE_REQUIRE(count == AICORE_UNCHECKED || count == found,
                   "the list has %" PRIu32 " tensors, and not %" PRIu32, found, count);
    AICORE_REQUIRE(size <= bytes, "the list takes %" PRIu64 " bytes, and its length is %" PRIu32,
                   size, bytes);
}

uint32_t aicpu_abi_core_list_count(const void *list)
{
    AICORE_ENTER("ListTensorDesc::GetSize");
    return count_of(list);
}

/* This does not read the shapes, so it also works for a list that has only addresses. */
void *aicpu_abi_core_list_data(const void *list, uint32_t index)
{
    AICORE_ENTER("GetDataPtr");
    return (void *)(uintptr_t)addresses_of(list)[index];
}

uint32_t aicpu_abi_core_list_shape(const void *list, uint32_t index, uint64_t *shape)
{
    AICORE_ENTER("GetDesc");
    const uint64_t *end = addresses_of(list);
    const uint64_t *found = (const uint64_t *)list + 1;
    for (uint32_t i = 0; i < index && found < end; i++)
        found = next_shape(found);
    AICORE_REQUIRE(found < end,
                   "index %" PRIu32 " is out of range: the list has %" PRIu32 " tensors", index,
                   count_of(list));
    const uint32_t dims = (uint32_t)*found;
    AICORE_REQUIRE(dims < end - found, "the shape of tensor %" PRIu32 " runs into the addresses",
                   index);
    AICORE_REQUIRE(shape, "the TensorDesc has no room for a shape; call SetShapeAddr first");
    memcpy(shape, found + 1, dims * sizeof *shape);
    return dims;
}
