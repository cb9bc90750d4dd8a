/* arg_block.h: packs the arguments of an AI Core kernel into one block.
 *
 * In a block, the parameters lie as the members of a C struct would. An argument list puts each
 * value at a multiple of 8 bytes instead, so its values may have to move.
 */
#ifndef AICPU_BINARY_ARG_BLOCK_H
#define AICPU_BINARY_ARG_BLOCK_H

#include "binary/arg_list.h"
#include "core/state/call_site.h"

struct aicpu_arg_block {
    char *bytes; /* the caller frees them, if the packing has succeeded */
    size_t size;
    aclrtPlaceHolderInfo placeholders[AICPU_MAX_LIST_PARAMS]; /* as many as the list has */
};

/* In all three, `kernel` gives the kernel's name and its signature. */

/* Fails if `size` bytes cannot hold all the parameters. */
aclError aicpu_arg_block_check_size(const struct aicpu_site *kernel, size_t size);

aclError aicpu_arg_block_from_list(struct aicpu_arg_block *block, const struct aicpu_site *kernel,
                                   const struct aicpu_arg_list *list);

/* `values` has the address of each argument. */
aclError aicpu_arg_block_from_array(struct aicpu_arg_block *block, const struct aicpu_site *kernel,
                                    void *const *values);

#endif
