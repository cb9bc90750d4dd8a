/* arg_table.h: the argument lists whose memory the runtime owns.
 *
 * No call frees such a list, and many programs make a new one for every launch. So the runtime
 * keeps only the lists that have been launched lately, and all those that have not been launched
 * yet. The handle of any other list is refused, with a message that says so.
 */
#ifndef AICPU_BINARY_ARG_TABLE_H
#define AICPU_BINARY_ARG_TABLE_H

#include "binary/arg_list.h"

/* How many launched lists are kept. */
#define AICPU_KEPT_ARG_LISTS 2048

aclError aicpu_arg_table_add(void **handle);

/* Finds a list of either kind: one from this table, or one in memory of the program's. */
aclError aicpu_need_arg_list(void *handle, struct aicpu_arg_list **list);

/* Call it after each launch with the list. */
void aicpu_arg_table_note_launch(struct aicpu_arg_list *list);

#endif
