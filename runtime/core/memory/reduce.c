/* reduce.c: a graph's replay may name memory that has been freed since. So this computes on small
 * pieces in buffers of its own, and touches the program's memory only with guarded copies. */
#include "core/memory/reduce.h"

#include <aicpu/float16.h>
#include <math.h>
#include <pthread.h>

#include "core/fault/guarded_run.h"

#define PIECE_SIZE 4096

union piece {
    int8_t int8[PIECE_SIZE];
    int16_t int16[PIECE_SIZE / 2];
    int32_t int32[PIECE_SIZE / 4];
    uint16_t float16[PIECE_SIZE / 2];
    float float32[PIECE_SIZE / 4];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

size_t aicpu_reduce_element_size(aclDataType type)
{
    if (type == ACL_INT8)
        return 1;
    if (type == ACL_INT16 || type == ACL_FLOAT16 || type == ACL_BF16)
        return 2;
    return type == ACL_INT32 || type == ACL_FLOAT ? 4 : 0;
}

/* The caller narrows the result, so a sum wraps around. */
static int64_t combine_integers(aclrtReduceKind kind, int64_t old, int64_t value)
{
    if (kind == ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM)
        return old + value;
    return (kind == ACL_RT_MEMCPY_SDMA_AUTOMATIC_MAX ? value > old : value < old) ? value : old;
}

/* A NaN on either side gives a NaN. */
static float combine_floats(aclrtReduceKind kind, float old, float value)
{
    if (kind == ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM || isnan(value))
        return old + value;
    return (kind == ACL_RT_MEMCPY_SDMA_AUTOMATIC_MAX ? value > old : value < old) ? value : old;
}

static void combine(const struct aicpu_copy *copy, union piece *to, const union piece *from,
                    size_t size)
{
    const aclrtReduceKind kind = copy->reduction;
    const size_t element_size = aicpu_reduce_element_size(copy->type);
    for (size_t i = 0; i * element_size < size; i++) {
        if (copy->type == ACL_INT8)
            to->int8[i] = (int8_t)combine_integers(kind, to->int8[i], from->int8[i]);
        else if (copy->type == ACL_INT16)
            to->int16[i] = (int16_t)combine_integers(kind, to->int16[i], from->int16[i]);
        else if (copy->type == ACL_INT32)
            to->int32[i] = (int32_t)combine_integers(kind, to->int32[i], from->int32[i]);
        else if (copy->type == ACL_FLOAT)
            to->float32[i] = combine_floats(kind, to->float32[i], from->float32[i]);
        else if (copy->type == ACL_FLOAT16)
            to->float16[i] = aicpu_float_to_half(combine_floats(
                kind, aicpu_half_to_float(to->float16[i]), aicpu_half_to_float(from->float16[i])));
        else
            to->float16[i] = aicpu_float_to_bfloat16(
                combine_floats(kind, aicpu_bfloat16_to_float(to->float16[i]),
                               aicpu_bfloat16_to_float(from->float16[i])));
    }
}

static bool reduce_piece(const struct aicpu_copy *copy, size_t offset, size_t size)
{
    char *destination = (char *)copy->destination + offset;
    union piece to;
    union piece from;
    if (!aicpu_copy_guarded(&to, destination, size) ||
        !aicpu_copy_guarded(&from, (const char *)copy->source + offset, size))
        return false;
    combine(copy, &to, &from, size);
    return aicpu_copy_guarded(destination, &to, size);
}

bool aicpu_reduce(const struct aicpu_copy *copy)
{
    bool has_succeeded = true;
    for (size_t offset = 0; offset < copy->width && has_succeeded; offset += PIECE_SIZE) {
        const size_t left = copy->width - offset;
        pthread_mutex_lock(&lock);
        has_succeeded = reduce_piece(copy, offset, left < PIECE_SIZE ? left : PIECE_SIZE);
        pthread_mutex_unlock(&lock);
    }
    return has_succeeded;
}
