/* create_index.c: CreateVecIndex, which gives each lane the first value plus the lane's number. */
#include <aicpu/aicore/rearrange_abi.h>
#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/simd/convert.h"
#include "aicore/vector/walk.h"

struct sequence {
    enum aicore_dtype dtype;
    const void *first_value;
    size_t *next_lane; /* counted across the repeats, with the disabled lanes */
};

/* Integers wrap around. */
#define COUNT_IN(type)                                                                             \
    do {                                                                                           \
        type first;                                                                                \
        memcpy(&first, sequence->first_value, sizeof first);                                       \
        _Pragma("omp simd") for (uint32_t i = 0; i < count; i++)((type *)to)[i] =                  \
            (type)(first + lane + i);                                                              \
    } while (0)

static void count_in_integers(void *to, const struct sequence *sequence, uint32_t lane,
                              uint32_t count)
{
    const size_t bits = dtype_bits(sequence->dtype);
    if (bits == 8)
        COUNT_IN(uint8_t);
    else if (bits == 16)
        COUNT_IN(uint16_t);
    else if (bits == 32)
        COUNT_IN(uint32_t);
    else
        COUNT_IN(uint64_t);
}

static void count_in_floats(char *to, const struct sequence *sequence, size_t lane, size_t count)
{
    enum {
        CHUNK = 256
    };
    float first, values[CHUNK];
    convert_to_float(&first, sequence->first_value, sequence->dtype, 1);
    for (size_t done = 0; done < count; done += CHUNK) {
        const int32_t length = (int32_t)min_size(CHUNK, count - done);
#pragma omp simd
        for (int32_t i = 0; i < length; i++)
            values[i] = first + (float)((int32_t)(lane + done) + i);
        convert_from_float(to + dtype_bytes(sequence->dtype, done), values, sequence->dtype,
                           (size_t)length);
    }
}

/* vector_map() calls this once for all lanes, or once for each repeat, in order. */
static void count_lanes(void *to, const void *a, const void *b, size_t count, const void *context)
{
    (void)a, (void)b;
    const struct sequence *sequence = context;
    if (dtype_is_floating(sequence->dtype))
        count_in_floats(to, sequence, *sequence->next_lane, count);
    else
        count_in_integers(to, sequence, (uint32_t)*sequence->next_lane, (uint32_t)count);
    *sequence->next_lane += (size_t)8 * REPEAT_BYTES / dtype_bits(sequence->dtype);
}

void aicpu_abi_core_create_index(const struct aicore_vector_call *call)
{
    size_t next_lane = 0;
    const struct sequence sequence = { call->to.dtype, call->scalar, &next_lane };
    vector_map(AICORE_ENTER(call->name), call,
               (struct lane_job){ .loop = count_lanes, .context = &sequence });
}
