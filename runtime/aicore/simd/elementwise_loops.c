/* elementwise_loops.c: a loop for each operation and type of elementwise.def.
 *
 * There are about 150 loops, so each is as small as it can be: it takes whole vectors only. The
 * code at the end of this file, which they all share, deals with scalars and with the ends of rows.
 */
#include "aicore/numeric/integer.h"
#include "aicore/simd/elementwise.h"
#include "aicore/simd/lanes.h"

#define VECTOR_BYTES ((size_t)4 * SIMD_LANES)

/* A scalar or a block is copied into a pattern of this size, which a loop reads again and again. */
#define BLOCK_BYTES 32
typedef uint64_t pattern __attribute__((vector_size(2 * BLOCK_BYTES)));

/* How many rows have their patterns, or their ends, on the stack at a time. */
#define BATCH 32

/* A loop takes `count` and `b` from its arguments, and the rest from the job. Unless `b` is an
 * array, each of its rows is a pattern. */
typedef void loop(const struct elementwise_job *job, size_t count, const char *b);

SIMD_INLINE size_t offset_mask_of_b(const struct elementwise_job *job)
{
    return job->b_shape == B_IS_ARRAY ? SIZE_MAX : BLOCK_BYTES - 1;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_LOOP(name, to_size, from_size, lanes, ...)                                          \
    static inline void name(const struct elementwise_job *job, size_t count, const char *row_of_b) \
    {                                                                                              \
        const size_t b_mask = offset_mask_of_b(job);                                               \
        struct elementwise_job j = *job;                                                           \
        do {                                                                                       \
            size_t at = 0;                                                                         \
            do {                                                                                   \
                char *to = j.to + at * ((to_size) / (from_size));                                  \
                const char *from_a = j.a + at;                                                     \
                const char *from_b = row_of_b + (at & b_mask);                                     \
                __VA_ARGS__                                                                        \
            } while ((at += (lanes) * (from_size)) < count * (from_size));                         \
            j.to += j.to_pitch, j.a += j.a_pitch, row_of_b += j.b_pitch;                           \
        } while (--j.rows);                                                                        \
    }

#define UNUSED __attribute__((unused))

/* A float has more than twice the precision of half and bfloat16. So for +, -, *, / and the square
 * root, rounding to float and then to those types is the same as rounding once. */
#define REAL_LOOP(name, dtype, to_type, to_size, from_type, from_size, lane)                       \
    DEFINE_LOOP(name, to_size, from_size, SIMD_LANES, {                                            \
        const enum aicore_dtype to_dtype = AICORE_DTYPE_##dtype;                                   \
        const bool saturates = to_dtype == AICORE_DTYPE_HALF && j.saturates;                       \
        UNUSED const vfloat old = load_##to_type(to);                                              \
        UNUSED const vfloat a = load_##from_type(from_a);                                          \
        UNUSED const vfloat b = load_##from_type(from_b);                                          \
        store_##to_type(to, saturate_half(lane, saturates));                                       \
    })

#define INTEGER_LOOP(name, type, size, lane)                                                       \
    DEFINE_LOOP(name, size, size, VECTOR_BYTES / (size), {                                         \
        typedef type element;                                                                      \
        typedef element vector __attribute__((vector_size(VECTOR_BYTES)));                         \
        UNUSED const vector old = (vector)load_float(to);                                          \
        UNUSED const vector a = (vector)load_float(from_a);                                        \
        UNUSED const vector b = (vector)load_float(from_b);                                        \
        store_float(to, (vfloat)(lane));                                                           \
    })

/* For floats, where every row of `to` and of `b` is the same memory. The sums stay in registers,
 * and there are several of them so that each addition need not wait for the one before. */
#define SUMS 4
#define EACH_SUM _Pragma("GCC unroll 4") for (size_t k = 0; k < SUMS; k++)
#define ACCUMULATING_LOOP(name, lane)                                                              \
    static inline void name(const struct elementwise_job *job, size_t count, const char *from_b)   \
    {                                                                                              \
        UNUSED const enum aicore_dtype to_dtype = AICORE_DTYPE_FLOAT;                              \
        UNUSED const bool saturates = false;                                                       \
        for (size_t at = 0; at < 4 * count; at += SUMS * VECTOR_BYTES) {                           \
            vfloat sums[SUMS];                                                                     \
            EACH_SUM sums[k] = load_float(from_b + at + k * VECTOR_BYTES);                         \
            const char *from_a = job->a + at;                                                      \
            for (size_t row = 0; row < job->rows; row++, from_a += job->a_pitch)                   \
                EACH_SUM                                                                           \
                {                                                                                  \
                    UNUSED const vfloat a = load_float(from_a + k * VECTOR_BYTES);                 \
                    UNUSED const vfloat b = sums[k], old = b;                                      \
                    sums[k] = (lane);                                                              \
                }                                                                                  \
            EACH_SUM store_float(job->to + at + k * VECTOR_BYTES, sums[k]);                        \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

/* The compiler drops the loops that the table below does not name, before it optimises them. Some
 * of those compare an unsigned number with 0. */
#pragma GCC diagnostic ignored "-Wtype-limits"
#define __AICORE_OP(operation, real, integer, ...)                                                 \
    INTEGER_LOOP(operation##_INT8, int8_t, 1, integer)                                             \
    INTEGER_LOOP(operation##_UINT8, uint8_t, 1, integer)                                           \
    INTEGER_LOOP(operation##_INT16, int16_t, 2, integer)                                           \
    INTEGER_LOOP(operation##_UINT16, uint16_t, 2, integer)                                         \
    INTEGER_LOOP(operation##_INT32, int32_t, 4, integer)                                           \
    INTEGER_LOOP(operation##_UINT32, uint32_t, 4, integer)                                         \
    INTEGER_LOOP(operation##_INT64, int64_t, 8, integer)                                           \
    INTEGER_LOOP(operation##_UINT64, uint64_t, 8, integer)                                         \
    REAL_LOOP(operation##_HALF, HALF, half, 2, half, 2, real)                                      \
    REAL_LOOP(operation##_BFLOAT16, BFLOAT16, bfloat16, 2, bfloat16, 2, real)                      \
    REAL_LOOP(operation##_FLOAT, FLOAT, float, 4, float, 4, real)                                  \
    REAL_LOOP(operation##_WIDENING, FLOAT, float, 4, half, 2, real)                                \
    ACCUMULATING_LOOP(operation##_ACCUMULATING, real)
#define __AICORE_ALSO(...)
#include <aicpu/aicore/elementwise.def>

/* The table has a column for each type, and two more. */
enum {
    WIDENING = AICORE_DTYPE_FLOAT + 1, /* from half to float */
    ACCUMULATING,
    COLUMNS
};

#define IF_HAS(types, dtype, loop) ((types) >> AICORE_DTYPE_##dtype & 1 ? (loop) : NULL)

/* In a bitwise operation, a type shares the loop of the unsigned type of its size. */
#define SHARED(operation, traits, types, dtype, bits)                                              \
    IF_HAS(types, dtype, (traits)&AICORE_IS_BITWISE ? operation##_UINT##bits : operation##_##dtype)

#define ENTRIES(operation, traits, types)                                                          \
    { [AICORE_DTYPE_INT8] = SHARED(operation, traits, types, INT8, 8),                             \
      [AICORE_DTYPE_UINT8] = IF_HAS(types, UINT8, operation##_UINT8),                              \
      [AICORE_DTYPE_INT16] = SHARED(operation, traits, types, INT16, 16),                          \
      [AICORE_DTYPE_UINT16] = IF_HAS(types, UINT16, operation##_UINT16),                           \
      [AICORE_DTYPE_INT32] = SHARED(operation, traits, types, INT32, 32),                          \
      [AICORE_DTYPE_UINT32] = IF_HAS(types, UINT32, operation##_UINT32),                           \
      [AICORE_DTYPE_INT64] = SHARED(operation, traits, types, INT64, 64),                          \
      [AICORE_DTYPE_UINT64] = IF_HAS(types, UINT64, operation##_UINT64),                           \
      [AICORE_DTYPE_HALF] = SHARED(operation, traits, types, HALF, 16),                            \
      [AICORE_DTYPE_BFLOAT16] = SHARED(operation, traits, types, BFLOAT16, 16),                    \
      [AICORE_DTYPE_FLOAT] = SHARED(operation, traits, types, FLOAT, 32),                          \
      [WIDENING] = (traits)&AICORE_MAY_WIDEN ? operation##_WIDENING : NULL,                        \
      [ACCUMULATING] = (traits)&AICORE_IS_FOLDED ? operation##_ACCUMULATING : NULL },

static loop *const loops[AICORE_OPERATIONS][COLUMNS] = {
#define __AICORE_OP(operation, real, integer, traits, call, form, t1, t2, t3, t4, t5)              \
    ENTRIES(operation, traits, (t1) | (t2) | (t3) | (t4) | (t5))
#define __AICORE_ALSO(...)
#include <aicpu/aicore/elementwise.def>
};

/* Copies less than a vector. The stack has room for a whole one, and the rest of that becomes 0. */
SIMD_INLINE void load_end(void *stack, const void *from, size_t size)
{
#ifdef SIMD_AVX512
    _mm512_storeu_si512(stack, _mm512_maskz_loadu_epi8((UINT64_C(1) << size) - 1, from));
#else
    memset(stack, 0, VECTOR_BYTES);
    memcpy(stack, from, size);
#endif
}

SIMD_INLINE void store_end(void *to, const void *stack, size_t size)
{
#ifdef SIMD_AVX512
    _mm512_mask_storeu_epi8(to, (UINT64_C(1) << size) - 1, _mm512_loadu_si512(stack));
#else
    memcpy(to, stack, size);
#endif
}

/* The sizes that a job's types give. */
struct sizes {
    size_t to, from; /* of an element, in bytes */
    size_t lanes;    /* of a vector */
};

/* Whether a lane gives the same result if it is computed twice, at any place in a vector. */
SIMD_INLINE bool may_repeat_lanes(const struct elementwise_job *job, const struct sizes *sizes)
{
    return job->to != job->a && job->to != job->b && job->b_shape != B_IS_BLOCK &&
           (job->rows == 1 || job->to_pitch >= job->count * sizes->to) &&
           !(operation_infos[job->operation].traits & AICORE_READS_OLD);
}

/* Computes the last whole vector of each row, wherever that starts. */
static void run_last_vectors(loop *run, const struct elementwise_job *job, const char *b,
                             const struct sizes *sizes)
{
    const size_t first = job->count - sizes->lanes;
    struct elementwise_job part = *job;
    part.to += first * sizes->to;
    part.a += first * sizes->from;
    run(&part, sizes->lanes, job->b_shape == B_IS_ARRAY ? b + first * sizes->from : b);
}

/* Computes the elements of each row from `first` on, which are less than a vector. */
__attribute__((noinline)) static void run_ends(loop *run, const struct elementwise_job *job,
                                               const char *b, size_t first,
                                               const struct sizes *sizes)
{
    const size_t to_size = (job->count - first) * sizes->to;
    const size_t from_size = (job->count - first) * sizes->from;
    const bool reads_old = operation_infos[job->operation].traits & AICORE_READS_OLD;
    /* Rows of the destination that overlap must each see the result of the one before. */
    const size_t batch = job->to_pitch < job->count * sizes->to ? 1 : BATCH;
    const size_t to_pitch = job->to_pitch, a_pitch = job->a_pitch, b_pitch = job->b_pitch;
    char *to = job->to + first * sizes->to;
    const char *a = job->a + first * sizes->from;
    b += first * sizes->from & offset_mask_of_b(job);

    vfloat ends[3][BATCH];
    struct elementwise_job part = { .saturates = job->saturates,
                                    .to = (char *)ends[0],
                                    .a = (char *)ends[1],
                                    .to_pitch = VECTOR_BYTES,
                                    .a_pitch = VECTOR_BYTES,
                                    .b_pitch = VECTOR_BYTES };
    for (size_t row = 0; row < job->rows; row += batch) {
        const size_t rows = part.rows = min_size(job->rows - row, batch);
        for (size_t i = 0; i < rows; i++, a += a_pitch, b += b_pitch) {
            if (reads_old)
                load_end(&ends[0][i], to + i * to_pitch, to_size);
            load_end(&ends[1][i], a, from_size);
            load_end(&ends[2][i], b, from_size);
        }
        run(&part, sizes->lanes, (char *)ends[2]);
        for (size_t i = 0; i < rows; i++, to += to_pitch)
            store_end(to, &ends[0][i], to_size);
    }
}

SIMD_INLINE void run_rows(loop *run, const struct elementwise_job *job, const char *b,
                          const struct sizes *sizes)
{
    const size_t whole = job->count & ~(sizes->lanes - 1);
    if (whole)
        run(job, whole, b);
    if (whole == job->count)
        return;
    if (whole && may_repeat_lanes(job, sizes))
        run_last_vectors(run, job, b, sizes);
    else
        run_ends(run, job, b, whole, sizes);
}

__attribute__((noinline)) static void run_with_blocks(loop *run, const struct elementwise_job *job,
                                                      const struct sizes *sizes)
{
    pattern patterns[BATCH];
    const char *block = job->b;
    struct elementwise_job part = { .operation = job->operation,
                                    .b_shape = B_IS_BLOCK,
                                    .saturates = job->saturates,
                                    .count = job->count,
                                    .to_pitch = job->to_pitch,
                                    .a_pitch = job->a_pitch,
                                    .b_pitch = sizeof *patterns };
    for (size_t row = 0; row < job->rows; row += BATCH) {
        part.rows = min_size(job->rows - row, BATCH);
        part.to = job->to + row * job->to_pitch;
        part.a = job->a + row * job->a_pitch;
        for (size_t i = 0; i < part.rows; i++, block += job->b_pitch) {
#ifdef SIMD_AVX512
            /* A load cannot take its bytes from two stores that are still under way. */
            const __m256 bytes = _mm256_loadu_ps((const void *)block);
            patterns[i] = (pattern)_mm512_maskz_broadcast_f32x8(0xFFFF, bytes);
#else
            memcpy(&patterns[i], block, BLOCK_BYTES);
#endif
        }
        run_rows(run, &part, (const char *)patterns, sizes);
    }
}

/* A word that is full of copies of one element. */
static uint64_t word_of(const void *scalar, size_t size)
{
    union {
        uint8_t of_1;
        uint16_t of_2;
        uint32_t of_4;
        uint64_t of_8;
    } bits;
    if (size == 4)
        return memcpy(&bits, scalar, 4), bits.of_4 * UINT64_C(0x0000000100000001);
    if (size == 2)
        return memcpy(&bits, scalar, 2), bits.of_2 * UINT64_C(0x0001000100010001);
    if (size == 1)
        return memcpy(&bits, scalar, 1), bits.of_1 * UINT64_C(0x0101010101010101);
    return memcpy(&bits, scalar, 8), bits.of_8;
}

static bool run_job(const struct elementwise_job *job)
{
    const bool widens = job->to_dtype == AICORE_DTYPE_FLOAT && job->from_dtype == AICORE_DTYPE_HALF;
    loop *run = loops[job->operation][widens ? WIDENING : job->to_dtype];
    if (!run || (job->to_dtype != job->from_dtype && !widens))
        return false;
    const bool is_real = dtype_is_floating(job->to_dtype) &&
                         !(operation_infos[job->operation].traits & AICORE_IS_BITWISE);
    const size_t size = dtype_bits(job->to_dtype) / 8;
    const struct sizes sizes = { size, widens ? 2 : size,
                                 is_real ? SIMD_LANES : VECTOR_BYTES >> __builtin_ctzll(size) };
    if (job->b_shape == B_IS_SCALAR) {
        const pattern scalars = (pattern){ 0 } + word_of(job->b, sizes.from);
        run_rows(run, job, (const char *)&scalars, &sizes);
    } else if (job->b_shape == B_IS_BLOCK) {
        run_with_blocks(run, job, &sizes);
    } else {
        const bool accumulates = job->rows > 1 && job->b == job->to && !job->to_pitch &&
                                 job->from_dtype == AICORE_DTYPE_FLOAT &&
                                 loops[job->operation][ACCUMULATING];
        if (accumulates && job->count % ((size_t)SUMS * SIMD_LANES) == 0)
            run = loops[job->operation][ACCUMULATING];
        run_rows(run, job, job->b, &sizes);
    }
    return true;
}

const struct elementwise_loops VARIANT(elementwise_loops) = { run_job };
