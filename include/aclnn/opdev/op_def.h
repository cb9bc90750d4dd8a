/* op_def.h: declares an operator's type in a wrapper. aicpu finds a kernel by the type's name
 * alone, so the declaration has nothing to do. */
#ifndef AICPU_OPDEV_OP_DEF_H
#define AICPU_OPDEV_OP_DEF_H

#define OP_TYPE_REGISTER(Type) static_assert(sizeof(#Type) > 1, "an operator's type needs a name")

#endif
