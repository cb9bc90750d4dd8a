/* matmul_types.h: the template arguments of the Matmul class, and the checks on them. */
#ifndef AICPU_ASCEND_C_MATMUL_TYPES_H
#define AICPU_ASCEND_C_MATMUL_TYPES_H

#include "../kernel_tiling/kernel_tiling.h"
#include "../lib/matmul/config.h"
#include "mmad.h"

enum class CubeFormat {
    ND,
    NZ,
    ZN,
    ZZ,
    NN,
    ND_ALIGN,
    SCALAR,
    VECTOR,
    ROW_MAJOR = ND,
    COLUMN_MAJOR = 8
};
enum class LayoutMode {
    NONE,
    BSNGD,
    SBNGD,
    BNGS1S2,
    NORMAL
};

namespace AscendC
{

using ::CubeFormat, ::LayoutMode, ::TCubeTiling;

template <TPosition POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false,
          TPosition SRCPOS = TPosition::GM>
struct MatmulType {
    static constexpr TPosition pos = POSITION;
    static constexpr CubeFormat format = FORMAT;
    using T = TYPE;
    static constexpr bool isTrans = ISTRANS;
    static constexpr LayoutMode layout = LAYOUT;
    static constexpr bool ibShare = IBSHARE;
    static constexpr TPosition srcPos = SRCPOS;
    static constexpr bool __is_sparse = false;
};

template <TPosition POSITION, TPosition INDEX_POSITION, CubeFormat FORMAT, typename TYPE,
          bool ISTRANS = false, LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false>
struct SparseMatmulType : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LAYOUT, IBSHARE> {
    static constexpr TPosition indexPosition = INDEX_POSITION;
    static constexpr bool __is_sparse = true;
};

struct MatrixOffset {
    int32_t offset, row, col, height, width;
};

} // namespace AscendC

namespace aicpu_ascendc
{

template <auto value, auto... allowed>
constexpr bool is_one_of = ((value == allowed) || ...);

template <typename Type>
constexpr aicore_matrix_type describe_matrix()
{
    return { aicore_position(Type::pos),        aicore_format(Type::format),
             dtype_of<typename Type::T>(),      Type::isTrans,
             aicore_batch_layout(Type::layout), Type::ibShare };
}

template <typename A, typename B, typename C>
constexpr bool validate_matmul_types()
{
    using P = AscendC::TPosition;
    using F = CubeFormat;
    using T = typename A::T;
    static_assert(is_among<T, half, bfloat16_t, float, int8_t, int4b_t> &&
                      is_among<T, typename B::T>,
                  "Matmul takes A and B of one type: half, bfloat16_t, float, int8_t or int4b_t");
    static_assert(is_among<sum_of<T>, float>
                      ? is_among<typename C::T, float, half, bfloat16_t, int8_t, uint8_t>
                      : is_among<typename C::T, int32_t, half, bfloat16_t, int8_t, uint8_t>,
                  "Matmul's C is half, bfloat16_t, int8_t, or the type of its sums");
    static_assert(is_one_of<A::pos, P::GM, P::VECOUT, P::TSCM> &&
                      is_one_of<B::pos, P::GM, P::VECOUT, P::TSCM>,
                  "Matmul's A and B are in GM, VECOUT or TSCM");
    static_assert(is_one_of<C::pos, P::GM, P::VECIN, P::VECCALC, P::TSCM> ||
                      (C::pos == P::CO1 && C::format == F::NZ),
                  "Matmul's C is in GM, VECIN or TSCM, or as NZ in CO1");
    static_assert(is_one_of<A::format, F::ND, F::NZ, F::VECTOR, F::SCALAR> &&
                      is_one_of<B::format, F::ND, F::NZ, F::SCALAR> &&
                      is_one_of<C::format, F::ND, F::NZ, F::ND_ALIGN>,
                  "Matmul takes ND and NZ; also VECTOR for A, and ND_ALIGN for C");
    static_assert(!is_among<T, int4b_t> || !A::isTrans, "an int4b_t A cannot be transposed");
    return true;
}

/* The results that need a scale, and the products that have each. */
template <typename T, typename Result>
constexpr bool validate_matmul_result()
{
    constexpr bool is_8_bits = is_among<Result, int8_t, uint8_t>;
    if constexpr (is_among<sum_of<T>, float>)
        __AICORE_NEEDS(T, (!is_8_bits || (__AICORE_IS_SPLIT && !is_among<T, float>)),
                       "Matmul with an 8-bit C from this floating type");
    else if constexpr (is_8_bits)
        __AICORE_NEEDS(T, (is_among<T, int8_t>)&&__AICPU_ARCH__ != 3002,
                       "Matmul with an 8-bit C from this integer type");
    else
        __AICORE_NEEDS(T, (!is_among<Result, bfloat16_t>) || __AICPU_ARCH__ == 3510,
                       "Matmul with a bfloat16_t C from integers");
    return true;
}

template <typename Type>
constexpr bool shares_rows = is_one_of<Type::layout, LayoutMode::BSNGD, LayoutMode::SBNGD>;

template <typename A, typename B, typename C>
constexpr bool validate_matmul_batch()
{
    static_assert(A::layout != LayoutMode::NONE && A::layout == B::layout,
                  "a batch needs one LayoutMode for A and B, other than NONE");
    static_assert(
        (!shares_rows<A> || (A::format != CubeFormat::NZ && B::format != CubeFormat::NZ)) &&
            (!shares_rows<C> || C::format != CubeFormat::NZ),
        "the layouts BSNGD and SBNGD cannot have the format NZ");
    static_assert(!is_among<typename A::T, int4b_t>, "a batch cannot have the type int4b_t");
    static_assert(sizeof(typename C::T) > (is_among<typename A::T, int8_t> ? 2 : 1),
                  "a batch cannot have a quantised C");
    return true;
}

template <typename B>
constexpr bool validate_matmul_sparsity()
{
    if constexpr (B::__is_sparse) {
        using P = AscendC::TPosition;
        __AICORE_NEEDS(B, __AICPU_ARCH__ == 2201, "SparseMatmulType");
        static_assert(is_among<typename B::T, int8_t> && B::isTrans && B::pos == P::GM &&
                          B::indexPosition == P::GM && B::layout == LayoutMode::NONE,
                      "a sparse B is a transposed int8_t in GM, with its index in GM and no batch");
    }
    return true;
}

} // namespace aicpu_ascendc

#endif
