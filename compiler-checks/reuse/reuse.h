/* reuse.h: analyses data reuse and dependences in the loop nests of one file.
 *
 * extract/ turns each outermost loop into a struct nest (model/nest.h), or gives the reason why it
 * cannot. analysis/ then works on that struct alone, with no libclang.
 */
#ifndef AICPU_REUSE_REUSE_H
#define AICPU_REUSE_REUSE_H

#include <jansson.h>

#include "reuse/model/parameters.h"

struct aicpu_parse;

/* An array of nests, as docs/reuse.md describes them. */
json_t *aicpu_reuse_analyse(const struct aicpu_parse *parse, const struct aicpu_reuse_model *model);

#endif
