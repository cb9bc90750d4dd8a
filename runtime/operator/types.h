/* types.h: the sizes of element types. */
#ifndef AICPU_OPERATOR_LIBRARY_TYPES_H
#define AICPU_OPERATOR_LIBRARY_TYPES_H

#include <operator/aicpu_operator_types.h>

#include "operator/base.h"

#define OP_TYPE_ENUMERATOR(name, value, bits) OP_##name = (value),

enum {
    AICPU_DATA_TYPES(OP_TYPE_ENUMERATOR)
};

/* 0 for a type with no fixed size. */
unsigned op_type_bits(int type);

/* The product of the dimensions; -1 if one is negative, or if it overflows. */
int64_t op_count_elements(const int64_t *dims, size_t rank);

/* The bytes that hold so many elements, packed; -1 if there is no such number. */
int64_t op_count_bytes(int type, int64_t elements);

#endif
