/* evaluate.c: works in chunks on the stack. Real types become floats there, and integers become
 * 64 bits wide. Whole vectors of floats need no such copy. */
#include "aicore/lib/maths/evaluate.h"

#include "aicore/lib/maths/loops.h"
#include "aicore/numeric/integer.h"
#include "aicore/simd/convert.h"

#define CHUNK 512

/* The elements of each operand from `first` on. */
struct chunk {
    size_t first, count;
};

/* The loops read whole vectors, so this fills the last one up. */
static void load_floats(float *to, const char *from, enum aicore_dtype dtype, float scalar,
                        struct chunk chunk)
{
    if (from)
        convert_to_float(to, from + dtype_bytes(dtype, chunk.first), dtype, chunk.count);
    for (size_t i = from ? chunk.count : 0; i < round_up(chunk.count, MATHS_STEP); i++)
        to[i] = scalar;
}

static void evaluate_reals(const struct aicore_maths_call *call, const struct maths_arrays *arrays,
                           struct chunk chunk)
{
    _Alignas(64) float a[CHUNK], b[CHUNK];
    const float scalar = (float)call->scalar;
    const bool has_b = arrays->b || arrays->scalar_is_source;
    load_floats(a, arrays->a, call->from_dtype, scalar, chunk);
    if (has_b)
        load_floats(b, arrays->b, arrays->b_dtype, scalar, chunk);
    CHOSEN_VARIANT(maths_loops)
        ->of[call->function](a, a, has_b ? b : a, scalar, round_up(chunk.count, MATHS_STEP));
    convert_from_float(arrays->to + dtype_bytes(call->to_dtype, chunk.first), a, call->to_dtype,
                       chunk.count);
}

/* It wraps around. With a negative exponent, the quotient is rounded toward zero. */
static int64_t integer_power(int64_t base, int64_t exponent)
{
    if (exponent < 0 && base != 1 && base != -1)
        return 0;
    uint64_t power = 1, square = (uint64_t)base;
    for (uint64_t bits = (uint64_t)(exponent < 0 ? exponent & 1 : exponent); bits; bits >>= 1) {
        power *= bits & 1 ? square : 1;
        square *= square;
    }
    return (int64_t)power;
}

static void load_integers(int64_t *to, const char *from, const struct aicore_maths_call *call,
                          struct chunk chunk)
{
    if (from)
        convert(to, AICORE_DTYPE_INT64, from + dtype_bytes(call->from_dtype, chunk.first),
                call->from_dtype, AICORE_ROUND_NONE, chunk.count);
    for (size_t i = 0; !from && i < chunk.count; i++)
        to[i] = (int64_t)call->scalar;
}

/* For Power and Sign. */
static void evaluate_integers(const struct aicore_maths_call *call,
                              const struct maths_arrays *arrays, struct chunk chunk)
{
    int64_t a[CHUNK], b[CHUNK];
    load_integers(a, arrays->a, call, chunk);
    load_integers(b, arrays->b, call, chunk);
    for (size_t i = 0; i < chunk.count; i++)
        a[i] = call->function == AICORE_MATHS_Power ? integer_power(a[i], b[i])
                                                    : (a[i] > 0) - (a[i] < 0);
    convert_wrapping(arrays->to + dtype_bytes(call->to_dtype, chunk.first), call->to_dtype, a,
                     AICORE_DTYPE_INT64, AICORE_ROUND_NONE, chunk.count);
}

/* Only bits matter to Xor, so its loop takes the bytes of any type as they are. */
static void evaluate_bits(const struct aicore_maths_call *call, const struct maths_arrays *arrays,
                          struct chunk chunk)
{
    const size_t end = dtype_bytes(call->to_dtype, chunk.first + chunk.count);
    for (size_t i = dtype_bytes(call->to_dtype, chunk.first); i < end; i++)
        arrays->to[i] = (char)(arrays->a[i] ^ arrays->b[i]);
}

/* Computes the whole vectors where they are, if the types allow. Returns how many elements that is.
 */
static size_t evaluate_directly(const struct aicore_maths_call *call,
                                const struct maths_arrays *arrays)
{
    if ((call->from_dtype != AICORE_DTYPE_FLOAT && call->function != AICORE_MATHS_Xor) ||
        (arrays->scalar_is_source && !(arrays->a && arrays->b)))
        return 0;
    const size_t floats =
        dtype_bytes(call->to_dtype, call->count) / sizeof(float) / MATHS_STEP * MATHS_STEP;
    CHOSEN_VARIANT(maths_loops)
        ->of[call->function]((float *)arrays->to, (const float *)arrays->a,
                             (const float *)(arrays->b ? arrays->b : arrays->a),
                             (float)call->scalar, floats);
    return floats * sizeof(float) / dtype_bytes(call->to_dtype, 1);
}

void maths_evaluate(const struct aicore_maths_call *call, const struct maths_arrays *arrays)
{
    for (size_t first = evaluate_directly(call, arrays); first < call->count; first += CHUNK) {
        const struct chunk chunk = { first, min_size(call->count - first, CHUNK) };
        if (call->function == AICORE_MATHS_Xor)
            evaluate_bits(call, arrays, chunk);
        else if (dtype_is_floating(call->to_dtype))
            evaluate_reals(call, arrays, chunk);
        else
            evaluate_integers(call, arrays, chunk);
    }
}
