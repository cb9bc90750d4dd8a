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

/* A row of `b` is read at the offsets `offset & b_wrap`. */
struct rows {
    char *to;
    const char *a, *b;
    size_t count, rows;
    size_t to_pitch, a_pitch, b_pitch, b_wrap;
    bool saturates;
};

typedef void loop(const struct rows *rows);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_LOOP(name, to_size, from_size, lanes, ...)                                          \
    static inline void name(const struct rows *rows)                                               \
    {                                                                                              \
        struct rows r = *rows;                                                                     \
        do {                                                                                       \
            size_t i = 0;                                                                          \
            do {                                                                                   \
                char *to = r.to + i * (to_size);                                                   \
                const char *from_a = r.a + i * (from_size);                                        \
                const char *from_b = r.b + (i * (from_size)&r.b_wrap);                             \
                __VA_ARGS__                                                                        \
            } while ((i += (lanes)) < r.count);                                                    \
            r.to += r.to_pitch, r.a += r.a_pitch, r.b += r.b_pitch;                                \
        } while (--r.rows);                                                                        \
    }

#define UNUSED __attribute__((unused))

/* A float has more than twice the precision of half and bfloat16. So for +, -, *, / and the square
 * root, rounding to float and then to those types is the same as rounding once. */
#define REAL_LOOP(name, dtype, to_type, to_size, from_type, from_size, lane)                       \
    DEFINE_LOOP(name, to_size, from_size, SIMD_LANES, {                                            \
        const enum aicore_dtype to_dtype = AICORE_DTYPE_##dtype;                                   \
        const bool saturates = to_dtype == AICORE_DTYPE_HALF && r.saturates;                       \
        UNUSED const vfloat old = load_##to_type(to);                                              \
        UNUSED const vfloat a = load_##from_type(from_a);                                          \
        UNUSED const vfloat b = load_##from_type(from_b);                                          \
        store_##to_type(to, saturate_half(lane, saturates));                                       \
    })

#define INTEGER_LOOP(name, type, lane)                                                             \
    DEFINE_LOOP(name, sizeof(type), sizeof(type), VECTOR_BYTES / sizeof(type), {                   \
        typedef type element;                                                                      \
        typedef element vector __attribute__((vector_size(VECTOR_BYTES))); \
        UNUSED const vector old = (vector)load_float(to); \
        UNUSED const vector a = (vector)load_float(from_a); \
        UNUSED const vector b = (vector)load_float(from_b); \
        store_float(to, (vfloat)(lane)); \
    })
// NOLINTEND(bugprone-macro-parentheses)

/* The compiler drops the loops that the table below does not name, before it optimises them. Some
 * of those compare an unsigned number with 0. */
#pragma GCC diagnostic ignored "-Wtype-limits"
#define __AICORE_OP(operation, real, integer, ...)                                                 \
    INTEGER_LOOP(operation##_INT8, int8_t, integer)                                                \
    INTEGER_LOOP(operation##_UINT8, uint8_t, integer)                                              \
    INTEGER_LOOP(operation##_INT16, int16_t, integer)                                              \
    INTEGER_LOOP(operation##_UINT16, uint16_t, integer)                                            \
    INTEGER_LOOP(operation##_INT32, int32_t, integer)                                              \
    INTEGER_LOOP(operation##_UINT32, uint32_t, integer)                                            \
    INTEGER_LOOP(operation##_INT64, int64_t, integer)                                              \
    INTEGER_LOOP(operation##_UINT64, uint64_t, integer)                                            \
    REAL_LOOP(operation##_HALF, HALF, half, 2, half, 2, real)                                      \
    REAL_LOOP(operation##_BFLOAT16, BFLOAT16, bfloat16, 2, bfloat16, 2, real)                      \
    REAL_LOOP(operation##_FLOAT, FLOAT, float, 4, float, 4, real)                                  \
    REAL_LOOP(operation##_WIDENING, FLOAT, float, 4, half, 2, real)
#define __AICORE_ALSO(...)
#include <aicpu/aicore/elementwise.def>

/* The last column of the table is for sources of half and a destination of float. */
#define WIDENING (AICORE_DTYPE_FLOAT + 1)

/* The types of a bitwise operation share the loop of the unsigned type of their size. */
#define ENTRY(operation, traits, types, dtype, bits)                                               \
    [AICORE_DTYPE_##dtype] = !((types) >> AICORE_DTYPE_##dtype & 1) ? NULL                         \
                             : (traits)&AICORE_IS_BITWISE           ? operation##_UINT##bits       \
                                                                    : operation##_##dtype

#define ENTRIES(operation, traits, types)                                                          \
    { ENTRY(operation, traits, types, INT8, 8),                                                    \
      ENTRY(operation, traits, types, UINT8, 8),                                                   \
      ENTRY(operation, traits, types, INT16, 16),                                                  \
      ENTRY(operation, traits, types, UINT16, 16),                                                 \
      ENTRY(operation, traits, types, INT32, 32),                                                  \
      ENTRY(operation, traits, types, UINT32, 32),                                                 \
      ENTRY(operation, traits, types, INT64, 64),                                                  \
      ENTRY(operation, traits, types, UINT64, 64),                                                 \
      ENTRY(operation, traits, types, HALF, 16),                                                   \
      ENTRY(operation, traits, types, BFLOAT16, 16),                                               \
      ENTRY(operation, traits, types, FLOAT, 32),                                                  \
      [WIDENING] = (traits)&AICORE_MAY_WIDEN ? operation##_WIDENING : NULL },

static loop *const loops[AICORE_OPERATIONS][WIDENING + 1] = {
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

/* Computes the elements of each row from `first` on, which are less than a vector. */
static void run_ends(loop *run, const struct rows *all, size_t first, struct sizes sizes)
{
    const size_t left = all->count - first;
    /* Rows of the destination that overlap must each see the result of the one before. */
    const size_t batch = all->to_pitch < all->count * sizes.to ? 1 : BATCH;
    vfloat to[BATCH];
    vfloat a[BATCH];
    vfloat b[BATCH];
    for (size_t row = 0; row < all->rows; row += batch) {
        const size_t count = min_size(all->rows - row, batch);
        char *ends = all->to + row * all->to_pitch + first * sizes.to;
        for (size_t i = 0; i < count; i++) {
            const char *row_of_b = all->b + (row + i) * all->b_pitch;
            load_end(&to[i], ends + i * all->to_pitch, left * sizes.to);
            load_end(&a[i], all->a + (row + i) * all->a_pitch + first * sizes.from,
                     left * sizes.from);
            load_end(&b[i], row_of_b + (first * sizes.from & all->b_wrap), left * sizes.from);
        }
        run(&(struct rows){ (char *)to, (char *)a, (char *)b, sizes.lanes, count, sizeof *to,
                            sizeof *a, sizeof *b, SIZE_MAX, all->saturates });
        for (size_t i = 0; i < count; i++)
            store_end(ends + i * all->to_pitch, &to[i], left * sizes.to);
    }
}

static inline void run_rows(loop *run, struct rows *rows, struct sizes sizes)
{
    const size_t count = rows->count;
    const size_t whole = count & ~(sizes.lanes - 1);
    rows->count = whole;
    if (whole)
        run(rows);
    rows->count = count;
    if (whole < count)
        run_ends(run, rows, whole, sizes);
}

static void run_with_blocks(loop *run, const struct rows *all, struct sizes sizes)
{
    pattern patterns[BATCH];
    for (size_t row = 0; row < all->rows; row += BATCH) {
        struct rows rows = *all;
        rows.rows = min_size(all->rows - row, BATCH);
        rows.to += row * all->to_pitch;
        rows.a += row * all->a_pitch;
        rows.b = (const char *)patterns;
        rows.b_pitch = sizeof *patterns;
        for (size_t i = 0; i < rows.rows; i++) {
            const char *block = all->b + (row + i) * all->b_pitch;
#ifdef SIMD_AVX512
            /* A load cannot take its bytes from two stores that are still under way. */
            patterns[i] = (pattern)_mm512_maskz_broadcast_f32x8(0xFFFF, _mm256_loadu_ps((const void *)block));
#else
            memcpy(&patterns[i], block, BLOCK_BYTES);
#endif
        }
        run_rows(run, &rows, sizes);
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
    struct rows rows = { job->to,      job->a,       job->b,
                         job->count,   job->rows,    job->to_pitch,
                         job->a_pitch, job->b_pitch, job->b_shape == B_IS_ARRAY ? SIZE_MAX : BLOCK_BYTES - 1,
                         job->saturates };
    pattern scalars;
    if (job->b_shape == B_IS_SCALAR) {
        scalars = (pattern){ 0 } + word_of(job->b, sizes.from);
        rows.b = (const char *)&scalars;
        rows.b_pitch = 0;
    }
    if (job->b_shape == B_IS_BLOCK)
        run_with_blocks(run, &rows, sizes);
    else if (rows.rows)
        run_rows(run, &rows, sizes);
    return true;
}

const struct elementwise_loops VARIANT(elementwise_loops) = { run_job };
