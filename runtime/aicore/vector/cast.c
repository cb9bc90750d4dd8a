/* cast.c: Cast, which converts a tensor to another type, or rounds floats to whole numbers. */
#include "aicore/numeric/convert.h"
#include "aicore/numeric/element.h"
#include "aicore/vector/operands.h"

void aicpu_abi_core_cast(const struct aicore_vector_call *call, enum aicore_dtype from_dtype,
                         enum aicore_rounding rounding)
{
    struct aicore *core = AICORE_ENTER(call->name);
    if (!vector_has_work(core, call->count))
        return;
    const size_t count = (size_t)call->count;
    const enum aicore_dtype dtype = call->dtype;
    char *to = vector_require_operand(core, call->to, "the destination", dtype_bytes(dtype, count));
    const char *from =
        vector_require_source(core, call->a, "the source", dtype_bytes(from_dtype, count), to);
    AICORE_REQUIRE(dtype_bits(dtype) <= dtype_bits(from_dtype) || from < to ||
                       from >= to + dtype_bytes(dtype, count) - dtype_bytes(from_dtype, count),
                   "the destination is wider than the source, and overwrites it");

    /* The first two cases are only fast paths. Their loops cannot convert in place. */
    const bool is_apart = from >= to + dtype_bytes(dtype, count) || from < to;
    if (is_apart && dtype == AICORE_DTYPE_FLOAT && dtype_bits(from_dtype) == 16 &&
        dtype_is_floating(from_dtype)) {
        convert_to_float((float *)to, from, from_dtype, count);
    } else if (is_apart && from_dtype == AICORE_DTYPE_FLOAT && dtype_bits(dtype) == 16 &&
               dtype_is_floating(dtype) && rounding <= AICORE_ROUND_EVEN) {
        convert_from_float(to, (const float *)from, dtype, count);
    } else {
        for (size_t i = 0; i < count; i++) {
            const long double value = element_load(from, from_dtype, i);
            const bool makes_whole = dtype == from_dtype && rounding != AICORE_ROUND_NONE;
            element_store(to, dtype, i, makes_whole ? round_to_integer(value, rounding) : value,
                          rounding);
        }
    }
}
