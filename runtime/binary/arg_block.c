#include "binary/arg_block.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/log.h"
#include "core/fault/guarded_run.h"
#include "core/state/error.h"
#include "core/tasks/thunk.h"

/* DataCopy reads whole blocks of this size, so a placeholder's data may be read up to the next. */
#define DATA_BLOCK_BYTES 32

static size_t whole_blocks(size_t size)
{
    return (size + DATA_BLOCK_BYTES - 1) / DATA_BLOCK_BYTES * DATA_BLOCK_BYTES;
}

aclError aicpu_arg_block_check_size(const struct aicpu_site *kernel, size_t size)
{
    const struct aicpu_signature *signature = &kernel->thunk->signature;
    if (size >= signature->size)
        return ACL_SUCCESS;
    return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                      "the %u parameters of %s take %u bytes, but the arguments have %zu; pass a "
                      "struct with one member for each parameter",
                      signature->count, kernel->name, signature->size, size);
}

static aclError allocate(struct aicpu_arg_block *block, size_t size)
{
    block->size = size;
    block->bytes = calloc(1, size + 1); /* never of 0 bytes */
    return block->bytes ? ACL_SUCCESS : aicpu_fail_no_memory("a kernel's arguments");
}

static uint32_t size_of_value(const struct aicpu_list_param *value)
{
    return value->is_placeholder ? sizeof(void *) : value->size;
}

/* Gives each value of the list its offset in the block. A value starts at the next parameter. It
 * may go on over several, as a struct of them does, but it may not end inside one. `placed` is
 * less than the list's count if the parameters run out first. */
static aclError place_values(const struct aicpu_site *kernel, const struct aicpu_arg_list *list,
                             uint32_t offsets[AICPU_MAX_LIST_PARAMS], uint32_t *placed)
{
    const struct aicpu_signature *signature = &kernel->thunk->signature;
    uint32_t next = 0;
    for (*placed = 0; *placed < list->count && next < signature->count; ++*placed) {
        const uint32_t size = size_of_value(&list->params[*placed]);
        offsets[*placed] = signature->params[next].offset;
        const uint32_t end = offsets[*placed] + size;
        /* With one value for each parameter, a wide integer stands for a narrow one. */
        const bool is_single =
            size <= sizeof(uint64_t) && list->count - *placed >= signature->count - next;
        do {
            if (end < signature->params[next].offset + signature->params[next].size)
                return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                                  "value %u of the list has %u bytes, which do not fill parameter "
                                  "%u of %s, of %u bytes; append each with its parameter's size",
                                  *placed, size, next, kernel->name, signature->params[next].size);
            next++;
        } while (!is_single && next < signature->count && signature->params[next].offset < end);
    }
    if (next < signature->count)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%s has %u parameters, but the list fills only %u; append the rest",
                          kernel->name, signature->count, next);
    return ACL_SUCCESS;
}

aclError aicpu_arg_block_from_list(struct aicpu_arg_block *block, const struct aicpu_site *kernel,
                                   const struct aicpu_arg_list *list)
{
    uint32_t offsets[AICPU_MAX_LIST_PARAMS];
    uint32_t placed;
    AICPU_TRY(place_values(kernel, list, offsets, &placed));
    if (placed < list->count && aicpu_site_claim_report(kernel))
        aicpu_log_warning("launch",
                          "the list has %u values, but %s takes only the first %u\n"
                          "  launched at %s",
                          list->count, kernel->name, placed, aicpu_site_place(kernel));

    /* After the parameters comes a spare pointer, for placeholders that no parameter takes. */
    const uint32_t values_size = kernel->thunk->signature.size;
    const size_t spare = aicpu_list_align(values_size);
    const size_t data_start = whole_blocks(spare + sizeof(void *));
    size_t size = data_start;
    for (uint32_t i = 0; i < list->count; i++)
        size += list->params[i].is_placeholder ? whole_blocks(list->params[i].size) : 0;
    char *flat;
    AICPU_TRY(aicpu_arg_list_flatten(list, &flat));
    const aclError error = allocate(block, size);

    size_t data_offset = data_start;
    aclrtPlaceHolderInfo *placeholder = block->placeholders;
    for (uint32_t i = 0; !error && i < list->count; i++) {
        const struct aicpu_list_param *value = &list->params[i];
        if (value->is_placeholder && value->data_offset) {
            *placeholder++ = (aclrtPlaceHolderInfo){ i < placed ? offsets[i] : (uint32_t)spare,
                                                     (uint32_t)data_offset };
            memcpy(block->bytes + data_offset, flat + value->data_offset, value->size);
            data_offset += whole_blocks(value->size);
        } else if (!value->is_placeholder && i < placed) {
            const uint32_t room = (i + 1 < placed ? offsets[i + 1] : values_size) - offsets[i];
            memcpy(block->bytes + offsets[i], flat + value->offset,
                   value->size < room ? value->size : room);
        }
    }
    if (flat != list->bytes)
        free(flat);
    return error;
}

aclError aicpu_arg_block_from_array(struct aicpu_arg_block *block, const struct aicpu_site *kernel,
                                    void *const *values)
{
    const struct aicpu_signature *signature = &kernel->thunk->signature;
    AICPU_TRY(allocate(block, signature->size));
    for (uint32_t i = 0; i < signature->count; i++) {
        const void *value;
        if (!values || !aicpu_copy_guarded((void *)&value, &values[i], sizeof value) || !value ||
            !aicpu_copy_guarded(block->bytes + signature->params[i].offset, value,
                                signature->params[i].size)) {
            free(block->bytes);
            return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                              "args[%u] cannot be read; %s has %u parameters, so pass the host "
                              "address of a value for each",
                              i, kernel->name, signature->count);
        }
    }
    return ACL_SUCCESS;
}
