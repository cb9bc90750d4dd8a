/* tag.c: SetUserTag and GetUserTag.
 *
 * A tag belongs to a buffer of a queue or a TBuf, so DeQue gives a tensor with the tag that was set
 * before EnQue. All tensors in one such buffer end where it does, so that address is the tag's key.
 */
#include "aicore/memory/buffers.h"

#define MAX_TAGS 256

struct tag {
    uint64_t end;
    enum aicore_buffer buffer;
    int32_t value;
    bool is_set;
};

/* Returns the tensor's tag. If it has none, that is a new one, just after the last. */
static struct tag *find_tag(struct aicore *core, const struct aicore_tensor_view *view)
{
    AICORE_REQUIRE(view_has_memory(view), "the tensor has no memory; set or allocate it first");
    struct tag *tags =
        scratch_array(core, SCRATCH_TAGS, (MAX_TAGS + 1) * sizeof *tags / sizeof(uint32_t));
    const struct tag key = { view->address + (uint64_t)view->bytes_left,
                             .buffer = buffer_of(view->position) };
    for (struct tag *tag = tags; tag < tags + core->tags; tag++)
        if (tag->end == key.end && tag->buffer == key.buffer)
            return tag;
    tags[core->tags] = key;
    return &tags[core->tags];
}

void aicpu_abi_core_set_tag(const struct aicore_tensor_view *view, int32_t tag)
{
    struct aicore *core = AICORE_ENTER("SetUserTag");
    struct tag *entry = find_tag(core, view);
    if (!entry->is_set) {
        AICORE_REQUIRE(core->tags < MAX_TAGS,
                       "aicpu lacks room for the tags of more than %d buffers", MAX_TAGS);
        core->tags++;
    }
    entry->is_set = true;
    entry->value = tag;
}

int32_t aicpu_abi_core_tag(const struct aicore_tensor_view *view)
{
    return find_tag(AICORE_ENTER("GetUserTag"), view)->value;
}
