/* cast.h: Cast, which converts a tensor to another type. */
#ifndef AICPU_ASCEND_C_VECTOR_CAST_H
#define AICPU_ASCEND_C_VECTOR_CAST_H

#include "../scalar_unit.h"
#include "forms.h"

namespace aicpu_ascendc
{

/* The rounding modes in which the product converts one type to another, with a bit for each. */
constexpr uint32_t cast_modes(aicore_dtype to, aicore_dtype from)
{
    constexpr uint32_t none = 1 << AICORE_ROUND_NONE, even = 1 << AICORE_ROUND_EVEN;
    constexpr uint32_t odd = 1 << AICORE_ROUND_ODD, five = odd - even; /* RINT to TRUNC */
    constexpr uint32_t six = five | none, all = six | odd;
    constexpr struct {
        uint32_t from, to, modes[5];
    } rows[] = {
        // clang-format off
        /*                                                        2201  3510  3002  2002  1001 */
        { AICORE_I4,              AICORE_F16,                   { none, none } },
        { AICORE_I4,              AICORE_I16 | AICORE_BF16,     { 0,    none } },
        { AICORE_I8 | AICORE_U8,  AICORE_F16,                   { none, none, none, none, none } },
        { AICORE_I8 | AICORE_U32, AICORE_I16,                   { 0,    none } },
        { AICORE_I8 | AICORE_I16, AICORE_I32,                   { 0,    none } },
        { AICORE_U8,              AICORE_U16 | AICORE_U32,      { 0,    none } },
        { AICORE_I16,             AICORE_I4,                    { 0,    none } },
        { AICORE_I16 | AICORE_U16, AICORE_U8 | AICORE_U32,      { 0,    none } },
        { AICORE_I16,             AICORE_F16,                   { six,  five, six,  none, none } },
        { AICORE_I16 | AICORE_BF16, AICORE_F32,                 { none, none, none } },
        { AICORE_F16,             AICORE_I4,                    { six,  five, 0,    none } },
        { AICORE_F16,             AICORE_I8 | AICORE_U8,        { six,  five, six,  six - even, six - even } },
        { AICORE_F16,             AICORE_I16,                   { five, five, five, even } },
        { AICORE_F16,             AICORE_I32,                   { six,  six,  six,  six,  six } },
        { AICORE_F16,             AICORE_BF16,                  { 0,    five } },
        { AICORE_F16,             AICORE_F32,                   { none, none, none, none, none } },
        { AICORE_BF16,            AICORE_F16,                   { 0,    five } },
        { AICORE_BF16,            AICORE_I32,                   { five, five, five } },
        { AICORE_I32 | AICORE_U32, AICORE_U8 | AICORE_U16,      { 0,    none } },
        { AICORE_I32,             AICORE_I16,                   { none, none, none, none } },
        { AICORE_I32,             AICORE_I64,                   { none, none, none } },
        { AICORE_I32,             AICORE_F16,                   { all,  all,  none, all } },
        { AICORE_I32,             AICORE_F32,                   { six,  five, six,  none, none } },
        { AICORE_F32,             AICORE_I32 | AICORE_I64,      { five, five, five, five, five } },
        { AICORE_F32,             AICORE_I16 | AICORE_BF16,     { five, five, five } },
        { AICORE_F32,             AICORE_F16,                   { all,  all,  all,  none | odd, none | odd } },
        { AICORE_F32 | AICORE_I64, AICORE_F32,                  { five, five, five } },
        { AICORE_I64,             AICORE_I32,                   { none, none, none } },
        // clang-format on
    };
    for (const auto &row : rows)
        if (row.from >> from & row.to >> to & 1)
            return row.modes[__AICORE_BY_PRODUCT(0, 1, 2, 3, 4)];
    return 0;
}

template <aicore_dtype to, aicore_dtype from>
__AICORE_CALL void cast_tensor(const aicore_vector_call &call, AscendC::RoundMode mode)
{
    static_assert(to != AICORE_DTYPE_OTHER && from != AICORE_DTYPE_OTHER,
                  "aicpu lacks Cast for types other than integers, half, bfloat16_t and float");
    constexpr uint32_t modes = cast_modes(to, from);
    __AICORE_USES(AICORE_USES_VECTOR);
    /* This call refuses a mode that is out of range. */
    aicpu_abi_core_cast(&call, aicore_rounding(mode));
    if (!(modes >> uint32_t(mode) & 1))
        aicpu_abi_core_warn_of_cast(to, from, aicore_rounding(mode), modes);
}

} // namespace aicpu_ascendc

namespace AscendC
{

template <typename T, typename U>
__AICORE_CALL void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, const RoundMode &mode,
                        uint32_t count)
{
    using aicpu_ascendc::dtype_of, aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;
    aicpu_ascendc::cast_tensor<dtype_of<T>(), dtype_of<U>()>(
        { "Cast", lanes_of(count), operand_of(dst), operand_of(src) }, mode);
}

template <typename T, typename U, bool isSetMask = true>
__AICORE_CALL void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, const RoundMode &mode,
                        aicpu_ascendc::mask_argument mask, uint8_t repeatTime,
                        const UnaryRepeatParams &params)
{
    using aicpu_ascendc::dtype_of, aicpu_ascendc::lanes_of, aicpu_ascendc::operand_of;
    constexpr aicore_dtype to = dtype_of<T>(), from = dtype_of<U>();
    __AICORE_NEEDS(T, !to || !from || aicpu_ascendc::cast_modes(to, from),
                   "Cast between these types");
    aicpu_ascendc::cast_tensor<to, from>(
        { "Cast", lanes_of(mask, repeatTime, isSetMask),
          operand_of(dst, params.dstBlkStride, params.dstRepStride),
          operand_of(src, params.srcBlkStride, params.srcRepStride) },
        mode);
}

} // namespace AscendC

#endif
