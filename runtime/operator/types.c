#include "operator/types.h"

#include <limits.h>

#define TYPE_ROW(name, value, bits) [value] = { #name, bits },
#define FORMAT_ROW(name, value) [value] = #name,
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const struct {
    const char *name;
    unsigned bits;
} types[] = { AICPU_DATA_TYPES(TYPE_ROW) };

static const char *const format_names[] = { AICPU_FORMATS(FORMAT_ROW) };

unsigned op_type_bits(int type)
{
    return (size_t)type < COUNT_OF(types) ? types[type].bits : 0;
}

int aicpu_abi_op_type_size(int type)
{
    const unsigned bits = op_type_bits(type);
    return bits >= CHAR_BIT ? (int)(bits / CHAR_BIT) : -1;
}

const char *aicpu_abi_op_type_name(int type)
{
    return (size_t)type < COUNT_OF(types) ? types[type].name : NULL;
}

const char *aicpu_abi_op_format_name(int format)
{
    return (size_t)format < COUNT_OF(format_names) ? format_names[format] : NULL;
}

int64_t op_count_elements(const int64_t *dims, size_t rank)
{
    int64_t product = 1;
    bool has_overflowed = false;
    bool is_empty = false;
    for (size_t i = 0; i < rank; i++) {
        if (dims[i] < 0)
            return -1;
        is_empty |= dims[i] == 0;
        has_overflowed |= __builtin_mul_overflow(product, dims[i], &product);
    }
    return has_overflowed && !is_empty ? -1 : product;
}

int64_t op_count_bytes(int type, int64_t elements)
{
    int64_t bits;
    if (elements < 0 || !op_type_bits(type) ||
        __builtin_mul_overflow(elements, op_type_bits(type), &bits))
        return -1;
    return bits / CHAR_BIT + (bits % CHAR_BIT != 0);
}
